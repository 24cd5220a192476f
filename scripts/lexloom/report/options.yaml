# What the options of a method's steps are, in plain words. STAGE.OPTION comes before OPTION.
accumulator: the optimiser’s starting sum of squares
background: the least sentences in which neighbours are sought
batch: examples learnt from at a time
batches: steps of training
by: how the scales are selected
centre: whether the vectors are centred
changes: changes planted
checks: the file of fitted checks
choose: how the words are chosen
context: the added share of what its sentence changes in a word
corpora: each period’s text
corpus: the text
count: how many are selected
data: the benchmark
dates: the period’s dates
decay: whether the learning rate falls
dictionary: the dictionary of definitions
dimensions: numbers in a vector
drop: strongest common directions removed
epochs: passes over the data
everyday: whether everyday scales get typical words
exact_up_to: the most words that are all compared with each other
expectation: the weight of what the model expects in that place
fewest: the fewest uses that count
file: the file
file_format: the files’ format
fitted: the fitted weights that link uses to a dictionary’s senses
folder: the folder
generate: whether it finds its own candidates
half: which half of the text it takes
hubness: neighbours by which to correct for words that are near to all
instances: words added to each end of a scale
iso_weight: the added share of the word read alone
keep_duplicates: whether repeated sentences count
knows_encoder: whether its weights were fitted to this encoder
labels: the periods’ names
language: the language
layers: the model’s layers that are read
least_shift: the least shift that counts as a change
lemmas: whether inflected forms count for their word
lengths: the preferred sentences’ least and most words
level_files: the lists of learners’ levels
likeness: how alike two groups of uses must be to make one sense
limits: a loose rule’s least strength, the most for a word, and the documents below which a word is rare
log: the log of queries
margin: by how much a word’s own uses should be closer than others
marking: how the model marks and reads a word
maximum: the most uses of a word
may_be_empty: whether there may be none
method: the method
min_count: the fewest occurrences of a word
min_sentences: the fewest sentences of a word
minimum: the fewest sentences of a word
mode: whether it is fitted on both periods together, or on each
model: the language model
most_words: the most words that are read
names: whether names may enter
negatives: wrong examples for each right one
normalisation: how the methods’ scores are put on one scale
normalise_start: whether the starting vectors are scaled to length 1
one_pass: whether a sentence is read once for all its candidates
only_ranked: whether only the ranked words are compared
pcr: principal components removed
period: the period
pipeline: the spaCy pipeline
polar_space.corpus: uses from the corpus added to each end of a scale
pos: the parts of speech
power: how far the variation within words is evened out
precision: the kind of arithmetic
protect: the words that no rule may rewrite
pull: the pull towards the starting vectors
rank: the size of the adapters
rank_by_excess: whether words are ranked by their excess over shuffled periods
rate: the learning rate
related: related senses added to each end of a scale
reliability: the least reliability of a scale that is shown
rerank: the share of a score that comes from two words’ closest uses
seed: the seed of random draws
semcor: the sense-tagged text
share: the share of the text that is used
shared: whether words share their sentences
shipped: the weights that came with Lexloom, or whether they did
side: words of context on each side
size: the width of the network
smallest: the least share of a sense
sot: how far the order of similarity is changed
source: where the words come from
split: the part of the benchmark
spread: how far scales lean towards the directions in which words vary
storage: the kind of numbers stored
strategy: how a word’s uses are selected
subsample: the frequency above which words are thinned
threads: processor cores
threshold: the deviations above its like at which a word has changed
top: neighbours kept for a word
trained_encoder: whether the encoder was trained on synonyms
tune: whether it is fitted to your judged queries
unit_length: whether vectors are scaled to length 1
uses: uses drawn for a word
weights: the trained weights
whiten.uses: uses of a word that are compared with its neighbours’
window: words of context on each side
word_list: the file of words
words: the words
