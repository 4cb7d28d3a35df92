problems:
  starter:
    statement: reference/starter/statement.md
    time_limit: 1s
    memory_limit: 256MiB
    # The layout, then the rules. This validates, generates and shrinks inputs.
    input: |
      R C
      R times: row
      where
      1 <= R, C <= 50
      row in [.#]
      len(row) == C
    # A program is a file or a folder in any language.
    reference: reference/starter
    samples:
      - {input: "2 4\n..#.\n##.#\n", answer: "3\n"}
    # Without `tests`, gen plans a few dozen cases of many shapes.
