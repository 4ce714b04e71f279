inference_dir: exp/inference

metrics:
  - metric: { _target_: WER }
    inputs: { ref: ref, hyp: hyp }
  - metric: { _target_: ./metrics/exact-match.ts#ExactMatch }
    inputs: { ref: ref, hyp: hyp }

gates:
  - metric: WER
    max: 8.0
  - metric: accuracy
    min: 60
