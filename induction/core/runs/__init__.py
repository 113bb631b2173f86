"""From counts to candidate senses: parameters, graphs, cliques and figures."""
