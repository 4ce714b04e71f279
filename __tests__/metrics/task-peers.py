"""Scores the cases on standard input with sacrebleu or scikit-learn."""

import json
import sys


def translation(case):
    from sacrebleu.metrics import BLEU, CHRF, TER

    hyps, refs = case["hyp"], [case["ref"]]
    bleu = BLEU(tokenize=case["tokenize"], force=True).corpus_score(hyps, refs)
    lower = BLEU(tokenize=case["tokenize"], force=True, lowercase=True).corpus_score(hyps, refs)
    return {
        "BLEU": bleu.score,
        "BLEU_brevity_penalty": bleu.bp,
        **{f"BLEU_{at + 1}gram_prec": value for at, value in enumerate(bleu.precisions)},
        "BLEU_lc": lower.score,
        "chrF2": CHRF().corpus_score(hyps, refs).score,
        "TER": TER().corpus_score(hyps, refs).score,
    }


def labels(case):
    from sklearn.metrics import accuracy_score, precision_recall_fscore_support

    ref, hyp = case["ref"], case["hyp"]
    means = precision_recall_fscore_support(ref, hyp, labels=sorted(set(ref)), average="macro", zero_division=0)
    return [100 * value for value in [accuracy_score(ref, hyp), *means[:3]]]


def class_scores(case):
    import numpy as np
    from sklearn.metrics import average_precision_score, roc_auc_score

    truth, scores = (np.repeat(case[name], case["weights"], axis=0) for name in ["truth", "scores"])
    present = [k for k in range(truth.shape[1]) if truth[:, k].any()]
    return [
        100 * np.mean([average_precision_score(truth[:, k], scores[:, k]) for k in present]),
        100 * np.mean([roc_auc_score(truth[:, k], scores[:, k]) for k in present if not truth[:, k].all()]),
    ]


def trials(case):
    import numpy as np
    from sklearn.metrics import roc_curve

    label, score = (np.repeat(case[name], case["weights"]) for name in ["label", "score"])
    accepts, hits, _ = roc_curve(label, score)
    nearest = np.argmin(abs(1 - hits - accepts))
    # Ranks break the ties by the order of the rows. The last point, which accepts every row, is not tried.
    ranks = np.argsort(np.argsort(case["score"], kind="stable"))
    kept = np.array(case["weights"]) > 0
    weights = np.array(case["weights"])[kept]
    false, true, _ = roc_curve(np.array(case["label"])[kept], ranks[kept], sample_weight=weights, drop_intermediate=False)
    prior = case["prior"]
    costs = (1 - true) * prior + false * (1 - prior)
    return [100 * max(1 - hits[nearest], accepts[nearest]), costs[:-1].min() / min(prior, 1 - prior)]


print(json.dumps([globals()[sys.argv[1]](case) for case in json.load(sys.stdin)]))
