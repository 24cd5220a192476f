# The experiments of Ashihara et al. (2019), at the paper's size. Run with: lexloom run substitution
# Needs a large corpus, a GPU, and spaCy's en_core_web_sm.
corpus: [wikipedia]
substitution:
  data: CEFR-LP.zip
  methods: [dmse-avg, dmse-max, context2vec, c2v-can, c2v-tar, c2v-both]
  context2vec: {size: 300, rate: 0.001, decay: false}
  cbow: {dimensions: 300, threads: null}
