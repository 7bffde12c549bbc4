"""The published systems, as parts of `coref_ranker`. Only a config that names one imports them."""
