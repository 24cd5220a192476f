"""Weighs each rule by the evidence for it: its words' meanings, spellings and shared documents.

How much each kind of evidence counts was learnt on other text, from queries made of that text.
"""

from lexloom.search.weighing.model import strengths as strengths
