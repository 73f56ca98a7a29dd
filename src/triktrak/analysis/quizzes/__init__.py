"""The questions of the trainers. An evaluator works out each answer when it is needed."""
