# Counts the words of each document in a block of two steps, and then adds the counts up.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: word-count}
spec:
  inputs:
    documents: {type: array, description: The names of files in examples/corpus.}
    top: {type: integer, default: 5, description: How many words to report.}
  input:
    documents: [costs, engineering, environment, history, passengers]
  steps:
    - name: map
      forEach:
        itemsFrom: documents
        block: count-document
        parallelism: 3
        mode: Quorum
        quorum: 80%  # one document in five may be unreadable
        gracePeriod: 10m  # but wait for those that are still being counted
        resultKey: mapped
    - name: reduce
      handler: add-counts
  blocks:
    - name: count-document
      steps:
        - handler: read-document  # its _text is private, so it stays inside the item
        - handler: count-words
