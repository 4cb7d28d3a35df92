problems:
  starter:
    statement: reference/starter/statement.md
    time_limit: 1s
    memory_limit: 256MiB
    # A program is a file or a folder in any language. This one plays three roles.
    generator: generator/starter
    validator: generator/starter
    editor: generator/starter
    reference: reference/starter
    samples:
      - {input: "2 4\n..#.\n##.#\n", answer: "3\n"}
    # size runs from 1, the smallest inputs, to 100, the limits.
    tests:
      - {name: smallest, inputs: ["1 1\n.\n", "1 1\n#\n"]}
      - {family: random, count: 12, size: 10-90}
      - {name: full, family: random, count: 3, args: [walls=45]}
      - {family: maze, count: 3}
