# Agreement with the Glasgow Norms. Run with the target `polar`.
output: results/glasgow
polar: {ratings: ../shared/data/polar/glasgow/glasgow_norms.csv}
