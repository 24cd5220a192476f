# The environment of the `tag` and `parse` rules under `--sdm conda`. Add the pipeline that you use.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - spacy=3.8
  - click  # spaCy imports it, but its conda package does not ask for it
  - spacy-model-en_core_web_sm=3.8
  - pip
  - pip:
      - pyarrow==27.0.0
      - tqdm==4.70.2
