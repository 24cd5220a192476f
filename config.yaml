# Lexloom's settings, each with its default. Paths are relative to the folder that you run in.
# The recommended method, best, fixes some of them for itself; to change those, define a variant of it.
# Settings that tune only one paper's method are in docs/method-settings.md.

corpus: []                    # files, folders or globs; with none, the sample text that gensim ships
language: en                  # ISO 639 code; it chooses the models, the lemmas and the analyser
output: results               # the folder for everything that a run writes
seed: 0                       # for sampling and training
wordnet: null                 # a folder with WordNet 3.0; null finds an installed copy or downloads one

reading:
  format: auto                # or one of those in docs/corpora.md, such as lines, wrapped, xml or vertical
  encoding: null              # of all text files, such as cp1251; null tells it from each file
  column: null                # the column or field with the text, if it is not evident
  keep_duplicates: false      # the lines of tokenised corpora are kept in any case
  strict: true                # stop at once if a sample of the text does not fit the settings, such as language

vocabulary:
  source: auto                # wordnet, corpus or list; auto: list if there is one, else wordnet in English, else corpus
  pos: auto                   # any of noun, verb, adjective, adverb; auto: nouns from wordnet, else all
  words: null                 # a file of words or terms, one a line, to include whatever the source
  exclude: null               # a file of words to leave out, one a line
  size: null                  # keep only this many of the commonest words, beside the listed ones
  lemmas: true                # count inflected forms for their lemma
  tagger: null                # a spaCy pipeline for tags and lemmas, by name or folder
  collocations: false         # add the terms of two to four words that the corpus shows
  collocation_threshold: 0.5  # their least normalised PMI, from 0 (chance) to 1 (never apart)
  abbreviations: false        # add the abbreviations that the corpus defines, and their long forms

contexts:
  min: 10                     # a word must occur in this many sentences to enter the vocabulary
  max: null                   # the most uses to encode for a word; null: 4 for best, else 10; more are better and slower
  sampling: windows           # read a few words round each use; independent reads whole sentences, as Ferret does
  side: 3                     # the words of a window on each side
  shortest: 5                 # sentences with fewer words are taken last
  longest: 40                 # and so are those with more

encoder:
  model: null                 # a Hugging Face model's name or folder; null lets each method choose its own
  revision: null              # its commit, tag or branch; null takes the cached or else the latest one
  layers: [5]                 # the layers to average; 0 is the output of the embeddings; best has its own
  keep_layers: []             # more layers to store, so that a sweep of layers encodes once
  precision: auto             # float32, bfloat16, float16 or int8 (CPU); auto: the fastest known to be safe
  storage: float32            # float16 halves the disk that token vectors take

compute:
  device: auto                # cpu, cuda or mps; on a cluster, cuda makes jobs ask for a GPU
  shards: auto                # jobs for each of reading, counting and encoding; auto goes by corpus size
  keep_cached: false          # keep encoded and trained work even if the code that made it has changed

thesaurus:
  methods: auto               # the methods and variants to build; auto: best, and on the sample Ferret's too
  variants: {}                # more methods, as in {deep: {method: avg, encoder: {layers: [9]}}}
  gold: auto                  # wordnet, none, or a file of synonyms or a wordnet; auto: wordnet in English
  gold_layout: groups         # groups: all on a line are synonyms; headed: those of its first word
  antonyms: auto              # for exports to avoid: wordnet, none or a file; auto: the gold's, or wordnet if it is used anyway
  baseline: avg               # the method that the others are tested against, if it is built
  tables: {}                  # TSV and LaTeX tables to write, as in {table1: [avg, "avg:low"]}
  examples: 3                 # example sentences to keep for each word
  decisions: decisions.tsv    # the pairs that you have reviewed; it belongs in git
  space:
    weights: null             # a trained encoder: shipped, a file of your own, or train; null lets each method choose
    model: null               # a copy of the weights' base model, or the model to train, by name or folder
    revision: null            # of the model that you name
  whitening:                  # for the methods whitened and relations
    power: 0.7                # from 0 (none) to 1 (equal within-word variance in all directions)
    iso_weight: 0.3           # how much of the word encoded alone to add
    drop: 2                   # principal components to remove
    rerank: 0.4               # the share of a score that comes from the two words' closest uses
  relations:
    lexicon: auto             # look known pairs up: wordnet or none; auto: wordnet if the words, gold or antonyms are its
    second_opinion: false     # also ask two more models about each word: more accurate, and slower
    weights: null             # a file of your own, or train; null takes those that come with Lexloom
    leave_out: []             # files of pairs to keep out of training
  neighbours:
    top: 100                  # neighbours to keep for each word
    hubness: 0                # correct for hubs (CSLS) over this many neighbours; 0 is plain cosine
    exact_up_to: 30000        # with more words, a CPU searches through shortlists, which may miss a few

search:
  methods: auto               # the methods and variants to build; auto: best, and with data also tuned
  variants: {}                # more methods, as in {plain: {method: best, most: 0, rare: 0}}
  queries: null               # a log of your users' queries, with or without counts
  data: null                  # queries with judged documents, to score on: a folder in BEIR's layout
  protect: null               # a file of words that no rule may rewrite, such as brands
  thesaurus: null             # a finished run's folder, whose synonyms and abbreviations become candidates
  model: null                 # it compares the words' meanings; null takes Lexloom's choice for the language
  least: 0.15                 # the lowest strength of a rule for a narrower or related word, from 0 to 1
  most: 4                     # the most such rules for one word
  rare: 50                    # a word in fewer documents than this keeps all of its own, to fill its results
  tune: false                 # fit the weights to the judgements, as the method tuned does

senses:
  methods: [best]             # the methods and variants to build
  variants: {}                # more methods, as in {fine: {method: best, linkage: {likeness: 0.8}}}
  words: null                 # a file of words to describe; null takes them from the vocabulary
  size: 500                   # how many of those
  choose: commonest           # which: commonest, or keywords, which are commoner here than in a reference
  reference: null             # for keywords, a table of words and frequencies; null takes the language at large
  uses: 50                    # uses to draw for each word
  background: 2000            # sentences to encode at least, in whose words neighbours are sought
  data: null                  # in place of the corpus, a benchmark's folder: DWUG or SemEval-2013
  edits: sense-edits.tsv      # your edits of the entries
  dictionary: auto            # whose definitions to give: wordnet, none or your file; auto: wordnet in English
  definer: null               # a chat model to draft the definitions that it lacks, as HuggingFaceTB/SmolLM2-360M-Instruct
  parser: auto                # a spaCy pipeline for the word sketches, or null; auto: outside English, one that is installed
  lexicon: auto               # look neighbours' relations up: wordnet or none; auto: wordnet if the words are its
  linkage:
    likeness: 0.72            # the mean cosine at which two groups of uses are one sense
    fewest: null              # the uses that a sense needs; null: 3 in English, else 5
    smallest: 0.02            # and its share of them
  space:
    weights: null             # a file of your own, or train; null takes Lexloom's for the language
    model: null               # the base model's name or folder; null takes that of the weights
    revision: null            # of the model that you name

change:
  # Give the two periods as data, as first and second, or as two paths in corpus. With none of these,
  # a demonstration runs.
  data: null                  # a SemEval-2020 or DWUG folder or zip
  first:
    label: null               # the period's name in the results; in DWUG, the grouping to take
    corpus: []                # its files, folders or globs; with none, those of corpus
    dates: null               # take only documents of these dates, as in 1900..1949
  second:
    label: null               # as for the first
    corpus: []                # as for the first
    dates: null               # as for the first
  by: null                    # decade or year: follow each word's senses through a dated corpus
  planted: 0                  # instead, halve corpus and plant this many changes, to test methods
  targets: auto               # a file of words to rank; auto: the benchmark's; none: all frequent words
  gold: null                  # a file of word, tab, degree of change; null: the benchmark's, if any
  binary_gold: null           # the same, with 1 for changed and 0 for stable
  min_count: 20               # occurrences in each period that make a word frequent
  dictionary: auto            # whose definitions name the senses: wordnet, none or your file; auto: wordnet in English
  methods: auto               # the methods and variants to build; auto: best and op, or for DWUG best, apd and prt
  variants: {}                # more methods, as in {wide: {method: op, sgns: {dimensions: 300}}}
  examples: 3                 # example sentences to keep for each word and period
  uses:
    max: 100                  # uses to encode for each word and period: for apd and prt, and senses with targets
    side: 16                  # words of context on each side
    words: 300                # without targets, apd and prt rank this many of the commonest words
  senses:
    screen: null              # without targets, take this method's top words; null: the commonest; best has its own
    words: 150                # how many of them
    uses: 50                  # uses to encode for each of those and each period
    rank: null                # take the scores from this method, and only decide
    likeness: 0.7             # the mean cosine at which two groups of uses are one sense
  space:
    weights: null             # a sense space of your own; null takes Lexloom's for the language
    model: null               # the base model's name or folder; null takes that of the weights
    revision: null            # of the model that you name

substitution:
  data: null                  # an LS07, CoInCo or CEFR-LP folder or zip; with none, a demonstration runs
  split: all                  # or one part of it: trial, dev or test
  sample: null                # take only this many instances, drawn by seed
  levels: []                  # CEFR word lists, for the report and for substitute --max-level
  # There are also dmse-max, dmse-avg, c2v-can, c2v-tar and c2v-both, which need a parser, weighed and generate.
  methods: [context2vec, slot, best]
  variants: {}                # more methods, as in {paper: {method: context2vec, context2vec: {size: 300}}}
  baseline: context2vec       # the method that the others are tested against, if it is built
  thesaurus: null             # a finished run's folder, whose thesaurus gives generate more candidates and relations
  slot:
    layers: auto              # the layers to compare; auto: from 3 to the third last
    side: 12                  # words of context on each side
    one_pass: false           # encode the sentence once for all its candidates, which is much faster
  weighed:
    senses: true              # use the sense space, and its base model at the mask
    fluency: distilbert/distilgpt2  # a left-to-right model that checks generated substitutes; null for none
    revision: null            # its commit, tag or branch

polar:
  methods: [basis, projection, best]  # the methods and variants to build
  variants: {}                # more methods, as in {few: {method: basis, select: {count: 50}}}
  poles: null                 # a table of axis, pole and example; null takes WordNet's antonyms
  # To profile in the report, and to ask about in the survey.
  sentences: ["Ocean [waves] crash on the rocks.", "She gave a friendly [wave] from the window."]
  ratings: null               # a table of people's ratings of words, such as the Glasgow Norms
  scales:                     # for each of its columns, an axis, or a mean such as a:b + c:d
    valence: bad.a.01:good.a.01
    concreteness: abstract.a.01:concrete.a.01
    size: small.a.01:large.a.01
    gender: female.a.01:male.a.01
  tasks: {}                   # downstream tasks, as in {sst2: {model: NAME, data: dev.tsv}}
  layers: [-2]                # the layers to average; -1 is the last
  context: 0                  # add this share of what its sentence changes in a word's vector once more
  axes:
    related: 0                # related senses to add to each pole
    instances: 0              # words to add that WordNet defines by the pole, or lists under it
    corpus: 0                 # uses to add from corpus, if that is set
    spread: 0                 # lean axes towards the directions in which words vary, from 0 to 1
    reliability: 0            # a profile leaves out axes that are less reliable, from 0 to 1
    everyday: false           # add typical words to everyday axes; a profile shows those that apply
  select:
    count: null               # keep only this many axes
    by: orthogonality         # or variance

report:
  sentences: true             # show sentences from the corpus in report.html
