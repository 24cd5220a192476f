"""What a neighbour is to a word: a synonym, a sibling, an opposite and so on."""
