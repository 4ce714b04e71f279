inference_dir: exp/inference

gates:
  - metric: WER
    max: 5.0
