"""The sentence encoder, whose embeddings help `interpret` with wordings that it has never seen."""
