"""Reading documents, query logs and judgements."""
