"""Reads cases as JSON, and prints pyannote's scored, missed, false and confused seconds for each."""

import json
import sys
import warnings

from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.diarization import DiarizationErrorRate


def annotation(turns):
    whole = Annotation()
    for track, turn in enumerate(turns):
        whole[Segment(turn["start"], turn["end"]), track] = turn["speaker"]
    return whole


def seconds(case):
    metric = DiarizationErrorRate(collar=2 * case["collar"], skip_overlap=case["skip_overlap"])
    uem = Timeline([Segment(*region) for region in case["uem"]]) if case["uem"] else None
    parts = metric.compute_components(annotation(case["ref"]), annotation(case["hyp"]), uem=uem)
    return [parts[name] for name in ("total", "missed detection", "false alarm", "confusion")]


warnings.simplefilter("ignore")
print(json.dumps([seconds(case) for case in json.load(sys.stdin)]))
