"""The proof-number solver. It asks one question: can the attacker force a win?"""
