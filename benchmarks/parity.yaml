# Downstream tasks with and without the polar layer. Run with the target `polar`.
output: results/parity
encoder: {precision: bfloat16}
polar:
  methods: [basis]
  variants:  # shares the last task's encoding
    basis: {layers: [-1], encoder: {model: distilbert/distilbert-base-uncased-finetuned-sst-2-english}}
  tasks:
    squad-1.1:
      model: distilbert/distilbert-base-cased-distilled-squad
      data: ../shared/data/polar/squad/dev-v1.1.json
      sample: 1000
    squad-2.0:
      model: distilbert/distilbert-base-cased-distilled-squad
      data: ../shared/data/polar/squad/dev-v2.0.json
      sample: 500
      few: []
    sst-2:
      model: distilbert/distilbert-base-uncased-finetuned-sst-2-english
      data: ../shared/data/polar/sst2/dev.tsv
      training_data: ../shared/data/polar/sst2/train.tsv
