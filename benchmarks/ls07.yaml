# `best` on LS07. Run with the target `substitution`; docs/substitution-results.md has the other sets.
output: results/ls07
substitution:
  data: ../shared/data/substitution/ls07
  levels:
    - ../shared/data/substitution/cefr-levels/cefrj-vocabulary-profile-1.5.csv
    - ../shared/data/substitution/cefr-levels/octanove-vocabulary-profile-c1c2-1.0.csv
  methods: [best]
