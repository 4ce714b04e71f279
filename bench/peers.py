"""The peers' side of the benchmark. Each prints {output: score}, or for an error rate [errors, reference tokens].

    peers.py rapidfuzz DIR...                       a bare loop over Levenshtein.editops, on words and characters
    peers.py jiwer DIR... [--metrics --bpemodel --clean]   ESPnet3's stage, without its import time
    peers.py jiwer --pair REF HYP                   a million calls of jiwer.wer
    peers.py sclite DIR                             the binary, on ref.trn and hyp.trn
    peers.py sacrebleu DIR                          BLEU, chrF and TER
    peers.py sklearn DIR TOKEN_LIST                 WA, UA, macro F1, mAP and AUC
    peers.py sklearn DIR                            EER and minDCF
    peers.py pyannote DIR                           DER, on ref.rttm and hyp.rttm
    peers.py time COMMAND...                        runs a command; adds its seconds and peak KiB to standard error
"""

import json
import os
import sys
import time


def scp_pairs(folder):
    """Line by line while the ids agree, which is the fastest way; by id from the first that does not."""
    refs, hyps = (open(f"{folder}/{side}.scp", encoding="utf-8") for side in ("ref", "hyp"))
    for ref_line, hyp_line in zip(refs, hyps):
        key, _, ref = ref_line.rstrip().partition(" ")
        other, _, hyp = hyp_line.rstrip().partition(" ")
        if key != other:
            by_id = {other: hyp, **dict(line.rstrip().partition(" ")[::2] for line in hyps)}
            yield ref, by_id[key]
            for line in refs:
                key, _, ref = line.rstrip().partition(" ")
                yield ref, by_id[key]
            return
        yield ref, hyp


def pairs_in(folder):
    if os.path.exists(f"{folder}/pairs.jsonl"):
        rows = map(json.loads, open(f"{folder}/pairs.jsonl", encoding="utf-8"))
    elif os.path.exists(f"{folder}/pairs.csv"):
        import csv

        rows = csv.DictReader(open(f"{folder}/pairs.csv", encoding="utf-8", newline=""))
    else:
        return scp_pairs(folder)
    return ((row["text"], row["pred_text"]) for row in rows)


def with_rapidfuzz(folders):
    from rapidfuzz.distance.Levenshtein import editops

    word_errors = words = character_errors = characters = 0
    for folder in folders:
        for ref, hyp in pairs_in(folder):
            ref_words = ref.split()
            word_errors += len(editops(ref_words, hyp.split()))
            words += len(ref_words)
            character_errors += len(editops(ref, hyp))
            characters += len(ref)
    return {"WER": [word_errors, words], "CER": [character_errors, characters]}


def whisper_cleaner(name):
    """Whisper's normalisers, without the package's own import of torch."""
    import importlib.util

    sys.path.append(importlib.util.find_spec("whisper").submodule_search_locations[0])
    import normalizers

    return {"whisper_en": normalizers.EnglishTextNormalizer, "whisper_basic": normalizers.BasicTextNormalizer}[name]()


def on_one_pair(ref, hyp, calls=1_000_000):
    from jiwer import wer

    return {"WER": round(100 * sum(wer(ref, hyp) for _ in range(calls)) / calls, 2)}


def with_jiwer(arguments):
    if arguments[0] == "--pair":
        return on_one_pair(*arguments[1:])
    import argparse
    import tempfile

    sys.dont_write_bytecode = True
    sys.path.append(os.path.join(os.path.dirname(__file__), "..", "..", "shared", "tools"))
    from reference import score_files

    parser = argparse.ArgumentParser()
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--metrics", default="wer,cer")
    parser.add_argument("--bpemodel")
    parser.add_argument("--clean", type=whisper_cleaner, default=str)
    given = parser.parse_args(arguments)
    totals = {}
    for folder in given.folders:
        with tempfile.TemporaryDirectory() as alignments:
            files = f"{folder}/ref.scp", f"{folder}/hyp.scp"
            scores = score_files(*files, given.metrics.split(","), "espnet", given.bpemodel, alignments, given.clean)
        for output, counts in scores.items():
            total = totals.setdefault(output, [0, 0])
            total[0] += counts["substitutions"] + counts["deletions"] + counts["insertions"]
            total[1] += counts["hits"] + counts["substitutions"] + counts["deletions"]
    return totals


def with_sclite(folders):
    import re
    import subprocess

    program = os.path.join(os.path.dirname(sys.executable), "sclite")
    arguments = "-r ref.trn trn -h hyp.trn trn -i wsj -o rsum stdout".split()
    printed = subprocess.run([program, *arguments], cwd=folders[0], capture_output=True, text=True, check=True).stdout
    numbers = re.findall(r"\d+", next(line for line in printed.splitlines() if "| Sum" in line))
    return {"WER": [int(numbers[6]), int(numbers[1])]}


def values_in(folder, name):
    return [line.rstrip("\n").partition(" ")[2] for line in open(f"{folder}/{name}.scp", encoding="utf-8")]


def with_sacrebleu(folders):
    from sacrebleu.metrics import BLEU, CHRF, TER

    refs, hyps = (values_in(folders[0], side) for side in ("ref", "hyp"))
    metrics = {"BLEU": BLEU(), "chrF2": CHRF(), "TER": TER()}
    return {name: round(metric.corpus_score(hyps, [refs]).score, 2) for name, metric in metrics.items()}


def with_sklearn(arguments):
    return of_trials(*arguments) if len(arguments) == 1 else of_classes(*arguments)


def of_classes(folder, token_list):
    import numpy
    from sklearn import metrics

    classes = {name: index for index, name in enumerate(open(token_list).read().split())}
    refs, hyps = (numpy.array([classes[label] for label in values_in(folder, side)]) for side in ("ref", "hyp"))
    scores = numpy.loadtxt(f"{folder}/score.scp")[:, 1:]
    is_class = refs[:, None] == numpy.arange(scores.shape[1])
    shares = {
        "WA": metrics.accuracy_score(refs, hyps),
        "UA": metrics.recall_score(refs, hyps, average="macro"),
        "MacroF1": metrics.f1_score(refs, hyps, average="macro"),
        "mAP": metrics.average_precision_score(is_class, scores),
        "AUC": metrics.roc_auc_score(is_class, scores),
    }
    return {name: round(100 * float(share), 2) for name, share in shares.items()}


def of_trials(folder):
    import numpy
    from sklearn.metrics import roc_curve

    labels, scores = (numpy.loadtxt(f"{folder}/{name}.scp", usecols=1) for name in ("label", "score"))
    false_alarms, hits, _ = roc_curve(labels, scores)
    nearest = numpy.argmin(abs(1 - hits - false_alarms))
    eer = 100 * max(1 - hits[nearest], false_alarms[nearest])
    labels = labels[numpy.argsort(scores, kind="stable")]
    misses = numpy.cumsum(labels) / labels.sum()
    false_alarms = 1 - numpy.cumsum(1 - labels) / (1 - labels).sum()
    return {"EER": round(float(eer), 3), "minDCF": round(float((misses + 19 * false_alarms).min()), 5)}


def with_pyannote(folders):
    import warnings
    from collections import defaultdict

    from pyannote.core import Annotation, Segment
    from pyannote.metrics.diarization import DiarizationErrorRate

    def load(side):
        recordings = defaultdict(Annotation)
        for track, fields in enumerate(map(str.split, open(f"{folders[0]}/{side}.rttm"))):
            start = float(fields[3])
            recordings[fields[1]][Segment(start, start + float(fields[4])), track] = fields[7]
        return recordings

    warnings.simplefilter("ignore")
    refs, hyps = load("ref"), load("hyp")
    metric = DiarizationErrorRate()
    for name, ref in refs.items():
        metric(ref, hyps[name])
    return {"DER": round(100 * abs(metric), 2)}


def timed(command):
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    print(f"\n{time.perf_counter() - start} {usage.ru_maxrss}", file=sys.stderr)
    sys.exit(os.waitstatus_to_exitcode(status))


if __name__ == "__main__":
    peer = timed if sys.argv[1] == "time" else globals()[f"with_{sys.argv[1]}"]
    print(json.dumps(peer(sys.argv[2:])))
