# The environment of every job under `--sdm conda`. Versions follow constraints.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - filelock==4.7.0
      - gensim==4.4.0
      - h5py==3.16.0
      - huggingface_hub==2.8.0
      - Jinja2==3.1.6
      - lemminflect==0.2.3
      - matplotlib==3.11.2
      - mwparserfromhell==0.7.2
      - nltk==3.10.4
      - numpy==2.4.6
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - pyarrow==27.0.0
      - PyYAML==6.0.5
      - regex==2026.12.23
      - safetensors==0.8.0
      - scipy==1.17.1
      - sentencex==1.0.32
      - simplemma==2.0.0
      - tokenizers==0.23.3
      - torch==2.13.0
      - tqdm==4.70.2
      - transformers==5.27.1
