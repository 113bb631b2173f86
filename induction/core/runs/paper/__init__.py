"""The algorithms of Héja and Ligeti-Nagy (2022), by the paper's sections.

§3.5, the graph of adjectives: `dense_graph.py` and `sparse_graph.py`.
§3.6, from the graph's cliques to candidate senses: `clique_senses.py`.
"""
