"""One round of questions: their order, the answers, and what staff hear of them."""
