"""What running text shows of grammar: parts of speech, phrases, and relations between words."""
