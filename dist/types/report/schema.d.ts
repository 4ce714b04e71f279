import * as z from "zod/mini";
export declare const REPORT_FORMAT = 1;
/** One column of an alignment: the reference token and the hypothesis token, null at a gap. */
declare const alignedPair: z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>;
declare const changedUtterance: z.ZodMiniObject<{
    id: z.ZodMiniString<string>;
    tokens: z.ZodMiniNumber<number>;
    errorsBefore: z.ZodMiniNumber<number>;
    errorsAfter: z.ZodMiniNumber<number>;
    before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
    after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
    cut: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniBoolean<boolean>], null>>;
}, z.core.$strip>;
declare const explanation: z.ZodMiniObject<{
    unit: z.ZodMiniEnum<{
        word: "word";
        character: "character";
    }>;
    change: z.ZodMiniObject<{
        substitutions: z.ZodMiniNumber<number>;
        deletions: z.ZodMiniNumber<number>;
        insertions: z.ZodMiniNumber<number>;
    }, z.core.$strip>;
    worse: z.ZodMiniNumber<number>;
    better: z.ZodMiniNumber<number>;
    worst: z.ZodMiniArray<z.ZodMiniObject<{
        id: z.ZodMiniString<string>;
        tokens: z.ZodMiniNumber<number>;
        errorsBefore: z.ZodMiniNumber<number>;
        errorsAfter: z.ZodMiniNumber<number>;
        before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
        after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
        cut: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniBoolean<boolean>], null>>;
    }, z.core.$strip>>;
    confusions: z.ZodMiniArray<z.ZodMiniObject<{
        pair: z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>;
        before: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        after: z.ZodMiniNumber<number>;
    }, z.core.$strip>>;
    speakers: z.ZodMiniArray<z.ZodMiniObject<{
        name: z.ZodMiniString<string>;
        tokens: z.ZodMiniNumber<number>;
        before: z.ZodMiniNumber<number>;
        after: z.ZodMiniNumber<number>;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const comparison: z.ZodMiniObject<{
    value: z.ZodMiniNumber<number>;
    delta: z.ZodMiniNumber<number>;
    interval: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniNumber<number>, z.ZodMiniNumber<number>], null>>;
    by: z.ZodMiniOptional<z.ZodMiniEnum<{
        speaker: "speaker";
        utterance: "utterance";
    }>>;
    leftOut: z.ZodMiniOptional<z.ZodMiniObject<{
        added: z.ZodMiniNumber<number>;
        removed: z.ZodMiniNumber<number>;
        edited: z.ZodMiniNumber<number>;
    }, z.core.$strip>>;
    explanation: z.ZodMiniOptional<z.ZodMiniObject<{
        unit: z.ZodMiniEnum<{
            word: "word";
            character: "character";
        }>;
        change: z.ZodMiniObject<{
            substitutions: z.ZodMiniNumber<number>;
            deletions: z.ZodMiniNumber<number>;
            insertions: z.ZodMiniNumber<number>;
        }, z.core.$strip>;
        worse: z.ZodMiniNumber<number>;
        better: z.ZodMiniNumber<number>;
        worst: z.ZodMiniArray<z.ZodMiniObject<{
            id: z.ZodMiniString<string>;
            tokens: z.ZodMiniNumber<number>;
            errorsBefore: z.ZodMiniNumber<number>;
            errorsAfter: z.ZodMiniNumber<number>;
            before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
            after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
            cut: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniBoolean<boolean>], null>>;
        }, z.core.$strip>>;
        confusions: z.ZodMiniArray<z.ZodMiniObject<{
            pair: z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>;
            before: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            after: z.ZodMiniNumber<number>;
        }, z.core.$strip>>;
        speakers: z.ZodMiniArray<z.ZodMiniObject<{
            name: z.ZodMiniString<string>;
            tokens: z.ZodMiniNumber<number>;
            before: z.ZodMiniNumber<number>;
            after: z.ZodMiniNumber<number>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const result: z.ZodMiniObject<{
    metric: z.ZodMiniString<string>;
    output: z.ZodMiniString<string>;
    label: z.ZodMiniString<string>;
    testSet: z.ZodMiniString<string>;
    value: z.ZodMiniNumber<number>;
    higherIsBetter: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    utterances: z.ZodMiniNumber<number>;
    counts: z.ZodMiniOptional<z.ZodMiniObject<{
        hits: z.ZodMiniNumber<number>;
        substitutions: z.ZodMiniNumber<number>;
        deletions: z.ZodMiniNumber<number>;
        insertions: z.ZodMiniNumber<number>;
    }, z.core.$strip>>;
    interval: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniNumber<number>, z.ZodMiniNumber<number>], null>>;
    intervalBy: z.ZodMiniOptional<z.ZodMiniEnum<{
        speaker: "speaker";
        utterance: "utterance";
    }>>;
    baseline: z.ZodMiniOptional<z.ZodMiniObject<{
        value: z.ZodMiniNumber<number>;
        delta: z.ZodMiniNumber<number>;
        interval: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniNumber<number>, z.ZodMiniNumber<number>], null>>;
        by: z.ZodMiniOptional<z.ZodMiniEnum<{
            speaker: "speaker";
            utterance: "utterance";
        }>>;
        leftOut: z.ZodMiniOptional<z.ZodMiniObject<{
            added: z.ZodMiniNumber<number>;
            removed: z.ZodMiniNumber<number>;
            edited: z.ZodMiniNumber<number>;
        }, z.core.$strip>>;
        explanation: z.ZodMiniOptional<z.ZodMiniObject<{
            unit: z.ZodMiniEnum<{
                word: "word";
                character: "character";
            }>;
            change: z.ZodMiniObject<{
                substitutions: z.ZodMiniNumber<number>;
                deletions: z.ZodMiniNumber<number>;
                insertions: z.ZodMiniNumber<number>;
            }, z.core.$strip>;
            worse: z.ZodMiniNumber<number>;
            better: z.ZodMiniNumber<number>;
            worst: z.ZodMiniArray<z.ZodMiniObject<{
                id: z.ZodMiniString<string>;
                tokens: z.ZodMiniNumber<number>;
                errorsBefore: z.ZodMiniNumber<number>;
                errorsAfter: z.ZodMiniNumber<number>;
                before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
                after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
                cut: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniBoolean<boolean>], null>>;
            }, z.core.$strip>>;
            confusions: z.ZodMiniArray<z.ZodMiniObject<{
                pair: z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>;
                before: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                after: z.ZodMiniNumber<number>;
            }, z.core.$strip>>;
            speakers: z.ZodMiniArray<z.ZodMiniObject<{
                name: z.ZodMiniString<string>;
                tokens: z.ZodMiniNumber<number>;
                before: z.ZodMiniNumber<number>;
                after: z.ZodMiniNumber<number>;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    uncompared: z.ZodMiniOptional<z.ZodMiniEnum<{
        new: "new";
        "settings changed": "settings changed";
        "references changed": "references changed";
    }>>;
    signature: z.ZodMiniOptional<z.ZodMiniObject<{
        name: z.ZodMiniString<string>;
        builtIn: z.ZodMiniOptional<z.ZodMiniString<string>>;
        settings: z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniJSONSchema>;
        digests: z.ZodMiniOptional<z.ZodMiniObject<{
            references: z.ZodMiniNumber<number>;
            hypotheses: z.ZodMiniNumber<number>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const check: z.ZodMiniObject<{
    kind: z.ZodMiniEnum<{
        limit: "limit";
        regression: "regression";
        "set-up": "set-up";
    }>;
    status: z.ZodMiniEnum<{
        passed: "passed";
        failed: "failed";
        accepted: "accepted";
        "not checked": "not checked";
    }>;
    label: z.ZodMiniOptional<z.ZodMiniString<string>>;
    testSet: z.ZodMiniOptional<z.ZodMiniString<string>>;
    of: z.ZodMiniOptional<z.ZodMiniEnum<{
        substitutions: "substitutions";
        deletions: "deletions";
        insertions: "insertions";
    }>>;
    message: z.ZodMiniString<string>;
}, z.core.$strip>;
export declare const reportSchema: z.ZodMiniObject<{
    format: z.ZodMiniLiteral<1>;
    passed: z.ZodMiniBoolean<boolean>;
    verdict: z.ZodMiniEnum<{
        passed: "passed";
        failed: "failed";
        accepted: "accepted";
        "not checked": "not checked";
        "not gated": "not gated";
    }>;
    reason: z.ZodMiniString<string>;
    transcripts: z.ZodMiniEnum<{
        shown: "shown";
        hidden: "hidden";
    }>;
    baseline: z.ZodMiniOptional<z.ZodMiniObject<{
        label: z.ZodMiniString<string>;
        settingsKnown: z.ZodMiniBoolean<boolean>;
        sameHypotheses: z.ZodMiniBoolean<boolean>;
    }, z.core.$strip>>;
    results: z.ZodMiniArray<z.ZodMiniObject<{
        metric: z.ZodMiniString<string>;
        output: z.ZodMiniString<string>;
        label: z.ZodMiniString<string>;
        testSet: z.ZodMiniString<string>;
        value: z.ZodMiniNumber<number>;
        higherIsBetter: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        utterances: z.ZodMiniNumber<number>;
        counts: z.ZodMiniOptional<z.ZodMiniObject<{
            hits: z.ZodMiniNumber<number>;
            substitutions: z.ZodMiniNumber<number>;
            deletions: z.ZodMiniNumber<number>;
            insertions: z.ZodMiniNumber<number>;
        }, z.core.$strip>>;
        interval: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniNumber<number>, z.ZodMiniNumber<number>], null>>;
        intervalBy: z.ZodMiniOptional<z.ZodMiniEnum<{
            speaker: "speaker";
            utterance: "utterance";
        }>>;
        baseline: z.ZodMiniOptional<z.ZodMiniObject<{
            value: z.ZodMiniNumber<number>;
            delta: z.ZodMiniNumber<number>;
            interval: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniNumber<number>, z.ZodMiniNumber<number>], null>>;
            by: z.ZodMiniOptional<z.ZodMiniEnum<{
                speaker: "speaker";
                utterance: "utterance";
            }>>;
            leftOut: z.ZodMiniOptional<z.ZodMiniObject<{
                added: z.ZodMiniNumber<number>;
                removed: z.ZodMiniNumber<number>;
                edited: z.ZodMiniNumber<number>;
            }, z.core.$strip>>;
            explanation: z.ZodMiniOptional<z.ZodMiniObject<{
                unit: z.ZodMiniEnum<{
                    word: "word";
                    character: "character";
                }>;
                change: z.ZodMiniObject<{
                    substitutions: z.ZodMiniNumber<number>;
                    deletions: z.ZodMiniNumber<number>;
                    insertions: z.ZodMiniNumber<number>;
                }, z.core.$strip>;
                worse: z.ZodMiniNumber<number>;
                better: z.ZodMiniNumber<number>;
                worst: z.ZodMiniArray<z.ZodMiniObject<{
                    id: z.ZodMiniString<string>;
                    tokens: z.ZodMiniNumber<number>;
                    errorsBefore: z.ZodMiniNumber<number>;
                    errorsAfter: z.ZodMiniNumber<number>;
                    before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
                    after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>>>;
                    cut: z.ZodMiniOptional<z.ZodMiniTuple<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniBoolean<boolean>], null>>;
                }, z.core.$strip>>;
                confusions: z.ZodMiniArray<z.ZodMiniObject<{
                    pair: z.ZodMiniTuple<readonly [z.ZodMiniNullable<z.ZodMiniString<string>>, z.ZodMiniNullable<z.ZodMiniString<string>>], null>;
                    before: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    after: z.ZodMiniNumber<number>;
                }, z.core.$strip>>;
                speakers: z.ZodMiniArray<z.ZodMiniObject<{
                    name: z.ZodMiniString<string>;
                    tokens: z.ZodMiniNumber<number>;
                    before: z.ZodMiniNumber<number>;
                    after: z.ZodMiniNumber<number>;
                }, z.core.$strip>>;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
        uncompared: z.ZodMiniOptional<z.ZodMiniEnum<{
            new: "new";
            "settings changed": "settings changed";
            "references changed": "references changed";
        }>>;
        signature: z.ZodMiniOptional<z.ZodMiniObject<{
            name: z.ZodMiniString<string>;
            builtIn: z.ZodMiniOptional<z.ZodMiniString<string>>;
            settings: z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniJSONSchema>;
            digests: z.ZodMiniOptional<z.ZodMiniObject<{
                references: z.ZodMiniNumber<number>;
                hypotheses: z.ZodMiniNumber<number>;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    checks: z.ZodMiniArray<z.ZodMiniObject<{
        kind: z.ZodMiniEnum<{
            limit: "limit";
            regression: "regression";
            "set-up": "set-up";
        }>;
        status: z.ZodMiniEnum<{
            passed: "passed";
            failed: "failed";
            accepted: "accepted";
            "not checked": "not checked";
        }>;
        label: z.ZodMiniOptional<z.ZodMiniString<string>>;
        testSet: z.ZodMiniOptional<z.ZodMiniString<string>>;
        of: z.ZodMiniOptional<z.ZodMiniEnum<{
            substitutions: "substitutions";
            deletions: "deletions";
            insertions: "insertions";
        }>>;
        message: z.ZodMiniString<string>;
    }, z.core.$strip>>;
    gates: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
        metric: z.ZodMiniString<string>;
        test_sets: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        max: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        min: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        max_regression: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniNumber<number>, z.ZodMiniTemplateLiteral<`${number}%`>]>>;
        confidence: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        noise_limit: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        of: z.ZodMiniOptional<z.ZodMiniEnum<{
            substitutions: "substitutions";
            deletions: "deletions";
            insertions: "insertions";
        }>>;
        per: z.ZodMiniOptional<z.ZodMiniEnum<{
            speaker: "speaker";
            utterance: "utterance";
        }>>;
        min_tokens: z.ZodMiniOptional<z.ZodMiniInt>;
    }, z.core.$strict>>>;
    warnings: z.ZodMiniArray<z.ZodMiniString<string>>;
}, z.core.$strip>;
export type Report = z.infer<typeof reportSchema>;
export type Result = z.infer<typeof result>;
export type Comparison = z.infer<typeof comparison>;
export type Explanation = z.infer<typeof explanation>;
export type ChangedUtterance = z.infer<typeof changedUtterance>;
export type AlignedPair = z.infer<typeof alignedPair>;
export type Check = z.infer<typeof check>;
export {};
