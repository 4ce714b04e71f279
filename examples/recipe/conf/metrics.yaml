inference_dir: exp/inference

metrics:
  - metric:
      _target_: espnet3.systems.esp2_asr.metrics.wer.WER
    inputs: { ref: ref, hyp: hyp }
  - metric:
      _target_: espnet3.systems.esp2_asr.metrics.cer.CER
    inputs: { ref: ref, hyp: hyp }
  - metric:
      _target_: espnet3.systems.esp2_asr.metrics.ter.TER
      bpemodel: data/bpe.model
    inputs: { ref: ref, hyp: hyp }

# The run to compare with.
baseline: exp/previous

gates:
  - metric: WER
    max: 12.0 # percent, on each test set
  - metric: WER
    max_regression: 0.5 # points above the baseline
