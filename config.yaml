format: 1
problems:
  doors:
    statement: reference/doors/statement.md
    noun: maps
    time_limit: 1s
    memory_limit: 256MiB
    output_limit: 8MiB
    # A program is a list of source files and folders. One program may play several roles.
    generator: &doors-generator [generator/doors, reference/doors/search.c]
    validator: *doors-generator
    editor: *doors-generator
    reference: &doors-reference [reference/doors, generator/doors/map.c]
    tracer: *doors-reference
    maximize: [answer, states, frontier, door-sets, flips]
    seed: 1
    samples:
      - {input: "2 5\nSaaAE\n...##\n", answer: "6\n"}
      - {input: "1 5\nSaaAE\n", answer: "6\n"}
    # size runs from 1 to 100 (the default); a range is drawn from for each case.
    # name defaults to the family. Each family's reason stands above its code in generator/doors.
    tests:
      # Small enough to work out by eye.
      - {name: smallest, inputs: ["1 2\nSE\n", "2 1\nE\nS\n", "1 3\nS#E\n", "2 2\nS#\n#E\n"]}
      - name: tiny
        inputs:
          - "1 3\nSAE\n"
          - "1 4\nSaAE\n"
          - "1 4\ncSCE\n"
          - "1 4\nSbAE\n"
          - "1 6\nSaAaAE\n"
          - "1 6\nSabBAE\n"
          - "3 2\n#S\nb.\n#E\n"
          - "3 3\n##S\nE#.\n###\n"

      # One consequence of the rules at a time.
      - {family: double-flip, count: 12, size: 30-100}
      - {family: switch-run, count: 10, size: 25-100}
      - {family: return-to-start, count: 8, size: 30-100}
      - {family: hub, count: 8, size: 25-100}
      - {family: chain, count: 10, size: 30-100}
      - {family: orphan-doors, count: 6, size: 25-100}
      - {family: false-exit, count: 10, size: 30-100}

      # Shapes and borders.
      - {name: row, family: line, count: 4, size: 50-100, args: [rows=1]}
      - {name: full-row, family: line, count: 2, args: [columns=30]}
      - {name: column, family: line, count: 3, args: [rows=17]}
      - {name: full-column, family: line, count: 2, args: [rows=30]}
      - {name: wide, family: narrow, count: 6, args: [columns=30]}
      - {name: tall, family: narrow, count: 5, args: [rows=30, columns=3]}
      - {family: last-lines, count: 4, size: 25-90}
      - {name: full-last-lines, family: last-lines, count: 3, args: [rows=30, columns=30]}
      - {family: sealed, count: 6, size: 25-100}

      # Random maps.
      - {name: small, family: random, count: 10, size: 15-30}
      - {family: uniform, count: 8, size: 60-100, args: [rows=12]}
      - {family: random, count: 8, size: 30-100}
      - {name: dense, family: random, count: 6, args: [walls=5, doors=40, switches=20, rows=30, columns=30]}
      - {family: one-colour, count: 8, size: 25-100}
      - {family: switch-field, count: 8, size: 25-100}
      - {family: maze, count: 10, size: 30-100}
      - {family: rooms, count: 10, size: 30-100}

      # Long answers and large searches, last because they slow a poor solution down the most.
      - {family: flood, count: 4}
      - {family: wide-front, count: 5}
      - {family: serpentine, count: 6, size: 35-65}
      - {name: full-serpentine, family: serpentine, count: 2, args: [rows=30, columns=30]}
      - {name: long, family: longest, count: 3, size: 62-80}
      - {family: longest, count: 6}

  vault-shortest:
    statement: reference/vault/shortest/statement.md
    noun: passcodes
    time_limit: 1s
    memory_limit: 256MiB
    output_limit: 8MiB
    generator: &vault-generator
      sources: [generator/vault, reference/vault/search.c, reference/vault/walk.c]
      libraries: [nettle]
      portable: [reference/vault/portable/md5.h]
    validator: *vault-generator
    editor: *vault-generator
    reference: &vault-shortest-reference
      sources: [reference/vault, reference/vault/shortest/main.c, generator/vault/passcode.c]
      libraries: [nettle]
      portable: [reference/vault/portable/md5.h]
    tracer: *vault-shortest-reference
    checker: *vault-shortest-reference
    maximize: [shortest, near-walks, ties]
    seed: 1
    samples:
      - {input: "ihgpwlah\n", answer: "DDRRRD\n"}
      - {input: "kglvqrro\n", answer: "DDUDRLRRUDRD\n"}
      - {input: "ulqzkmiv\n", answer: "DRURDRUDDLLDLUURRDULRLDUUDDDRR\n"}
      - {input: "rrrbmfta\n", answer: "RLRDRDUDDR\n"}
      - {input: "cavltals\n", answer: "DDRRRLRD\n"}
      - {input: "hijkl\n", answer: "-1\n"}
    # rank= takes a passcode from generator/vault/mined.c; rank 1 holds the record. Sizes stay at
    # 90 or below, where a family never picks a mined passcode itself, so no input comes twice.
    tests:
      # Small enough to follow by hand.
      - {name: needs-e-1, family: needs-e, args: [rank=1]}
      - {name: needs-e-2, family: needs-e, args: [rank=2]}
      - {name: needs-e-3, family: needs-e, args: [rank=3]}
      - {name: revisit-1, family: revisit, args: [rank=1]}
      - {name: revisit-2, family: revisit, args: [rank=2]}
      - {name: revisit-3, family: revisit, args: [rank=3]}

      # No route.
      - {name: stuck, inputs: ["1\n", "a\n"]}
      - {family: no-route, count: 3, size: 20-90}
      - {name: no-route-1, family: no-route, args: [rank=1]}
      - {name: no-route-2, family: no-route, args: [rank=2]}

      # The passcode's length and letters.
      - {name: short-passcode-1, family: short-passcode, args: [rank=1]}
      - {name: short-passcode-2, family: short-passcode, args: [rank=2]}
      - {name: short-passcode-7, family: short-passcode, args: [rank=7]}
      - {name: long-passcode-1, family: long-passcode, args: [rank=1]}
      - {name: long-passcode-2, family: long-passcode, args: [rank=2]}
      - {name: long-passcode-3, family: long-passcode, args: [rank=3]}
      - {name: long-passcode-4, family: long-passcode, args: [rank=4]}
      - {family: digits, count: 2, size: 30-60}

      # Drawn afresh from the seed.
      - {family: solvable, count: 8, size: 5-90}
      - {family: needs-e, count: 2, size: 10-40}
      - {family: revisit, count: 2, size: 10-40}
      - {family: tie, count: 3, size: 10-40}
      - {family: long-shortest, count: 4, size: 10-90}

      # Records.
      - {name: tie-1, family: tie, args: [rank=1]}
      - {name: tie-2, family: tie, args: [rank=2]}
      - {name: long-shortest-1, family: long-shortest, args: [rank=1]}
      - {name: long-shortest-2, family: long-shortest, args: [rank=2]}
      - {name: long-shortest-3, family: long-shortest, args: [rank=3]}
      - {name: long-shortest-4, family: long-shortest, args: [rank=4]}
      - {name: long-shortest-5, family: long-shortest, args: [rank=5]}
      - {name: late-route-1, family: late-route, args: [rank=1]}
      - {name: late-route-3, family: late-route, args: [rank=3]}
      - {name: late-route-5, family: late-route, args: [rank=5]}
      - {name: large-tree-1, family: large-tree, args: [rank=1]}
      # Over 64 walks wait at once before the first route. Among 50 million, the most was 76.
      - {name: wide-front, inputs: ["q9212505\n", "wide14badef\n", "wide6b582e\n"]}

  vault-longest:
    statement: reference/vault/longest/statement.md
    noun: passcodes
    time_limit: 2s
    memory_limit: 256MiB
    output_limit: 8MiB
    generator: *vault-generator
    validator: *vault-generator
    editor: *vault-generator
    reference: &vault-longest-reference
      sources: [reference/vault, reference/vault/longest/main.c, generator/vault/passcode.c]
      libraries: [nettle]
      portable: [reference/vault/portable/md5.h]
    tracer: *vault-longest-reference
    maximize: [longest, walks, width]
    seed: 1
    samples:
      - {input: "ihgpwlah\n", answer: "370\n"}
      - {input: "kglvqrro\n", answer: "492\n"}
      - {input: "ulqzkmiv\n", answer: "830\n"}
      - {input: "rrrbmfta\n", answer: "420\n"}
      - {input: "cavltals\n", answer: "12\n"}
      - {input: "hijkl\n", answer: "-1\n"}
    tests:
      # Small enough to follow by hand.
      - {name: needs-e-1, family: needs-e, args: [rank=1]}
      - {name: needs-e-3, family: needs-e, args: [rank=3]}
      - {name: needs-e-4, family: needs-e, args: [rank=4]}
      - {name: revisit-1, family: revisit, args: [rank=1]}
      - {name: revisit-2, family: revisit, args: [rank=2]}
      - {name: revisit-3, family: revisit, args: [rank=3]}
      - {name: beyond-vault-1, family: beyond-vault, args: [rank=1]}
      - {name: beyond-vault-2, family: beyond-vault, args: [rank=2]}
      - {name: beyond-vault-3, family: beyond-vault, args: [rank=3]}

      # No route.
      - {name: stuck, inputs: ["1\n", "a\n"]}
      - {family: no-route, count: 3, size: 20-90}
      - {name: no-route-1, family: no-route, args: [rank=1]}

      # The passcode's length and letters.
      - {name: short-passcode-1, family: short-passcode, args: [rank=1]}
      - {name: short-passcode-2, family: short-passcode, args: [rank=2]}
      - {name: short-passcode-7, family: short-passcode, args: [rank=7]}
      - {name: long-passcode-1, family: long-passcode, args: [rank=1]}
      - {name: long-passcode-2, family: long-passcode, args: [rank=2]}
      - {name: long-passcode-3, family: long-passcode, args: [rank=3]}
      - {family: digits, count: 2, size: 30-60}

      # Where a walk ends, and where it does not.
      - {name: passes-vault-1, family: passes-vault, args: [rank=1]}
      - {name: passes-vault-2, family: passes-vault, args: [rank=2]}
      - {name: passes-vault-3, family: passes-vault, args: [rank=3]}
      - {name: dead-end-1, family: dead-end, args: [rank=1]}
      - {name: dead-end-2, family: dead-end, args: [rank=2]}
      - {family: passes-vault, count: 3, size: 10-40}
      - {family: beyond-vault, count: 2, size: 10-40}
      - {family: dead-end, count: 2, size: 10-40}

      # Drawn afresh from the seed.
      - {family: solvable, count: 6, size: 5-60}
      - {family: letters, count: 3, size: 30-50}

      # Records, last because they slow a poor solution down the most.
      - {name: long-longest-1, family: long-longest, args: [rank=1]}
      - {name: long-longest-2, family: long-longest, args: [rank=2]}
      - {name: long-longest-3, family: long-longest, args: [rank=3]}
      - {name: large-tree-1, family: large-tree, args: [rank=1]}
      - {name: large-tree-2, family: large-tree, args: [rank=2]}

  hike-slopes:
    statement: reference/hike/slopes/statement.md
    noun: maps
    time_limit: 1s
    memory_limit: 256MiB
    output_limit: 8MiB
    generator: &hike-generator [generator/hike, reference/hike]
    validator: *hike-generator
    editor: *hike-generator
    reference: &hike-slopes-reference [reference/hike/slopes/main.c, reference/hike, generator/hike/map.c]
    tracer: *hike-slopes-reference
    seed: 1
    maximize: [slopes-answer, longest-corridor, corridors, cyclic-junctions, slopes]
    samples:
      - input: &hike-example |
          #.#####################
          #.......#########...###
          #######.#########.#.###
          ###.....#.>.>.###.#.###
          ###v#####.#v#.###.#.###
          ###.>...#.#.#.....#...#
          ###v###.#.#.#########.#
          ###...#.#.#.......#...#
          #####.#.#.#######.#.###
          #.....#.#.#.......#...#
          #.#####.#.#.#########v#
          #.#...#...#...###...>.#
          #.#.#v#######v###.###v#
          #...#.>.#...>.>.#.###.#
          #####v#.#.###v#.#.###.#
          #.....#...#...#.#.#...#
          #.#########.###.#.#.###
          #...###...#...#...#.###
          ###.###.#.###v#####v###
          #...#...#.#.>.>.#.>.###
          #.###.###.#.###.#.#v###
          #.....###...###...#...#
          #####################.#
        answer: "94\n"
    # Each family's reason stands above its code in generator/hike.
    tests:
      # Small enough to work out by eye.
      - name: tiny
        inputs: &hike-tiny
          - "#.#\n#.#\n#.#\n"
          - "#.#\n###\n#.#\n"
          - "#.#\n#v#\n#.#\n"
          - "#.#\n#^#\n#.#\n"
          - "#.###\n#.>.#\n###.#\n"
          - "#.###\n#.<.#\n###.#\n"
          - "###.#\n#.<.#\n#.###\n"
          - "###.#\n#.>.#\n#.###\n"
          - "#.##\n#..#\n#..#\n#.##\n"
          - "#.#\n#v#\n#^#\n#.#\n"
          - "#.###\n#...#\n#.#^#\n#...#\n#.###\n"
          - "###.#\n#...#\n#v#.#\n#...#\n###.#\n"
          - "#.###\n#.#.#\n###.#\n"

      # What the puzzle's own inputs never have, one thing at a time.
      - {family: parallel, count: 10, size: 15-60}
      - {name: level-parallel, family: parallel, count: 6, size: 25-60, args: [slopes=0]}
      - {family: adjacent, count: 10, size: 15-50}
      - {name: level-adjacent, family: adjacent, count: 6, size: 25-50, args: [slopes=0]}
      - {family: dead-ends, count: 6, size: 15-60}
      - {family: rings, count: 6, size: 15-60}
      - {family: arrows, count: 8, size: 15-60}
      - {family: cycles, count: 12, size: 15-60}
      - {family: openings, count: 6, size: 15-50}
      - {family: cut, count: 4, size: 15-60}
      - {family: uphill, count: 6, size: 15-60}

      # Shapes and limits.
      - {family: narrow, count: 4, size: 20-90}
      - {name: wide, family: narrow, count: 2, args: [rows=7, columns=141]}
      - {name: tall, family: narrow, count: 2, args: [rows=141, columns=7]}
      - {name: one-row, family: arrows, count: 1, args: [rows=3, columns=141]}
      - {name: one-column, family: arrows, count: 1, args: [rows=141, columns=3]}
      - {family: crowded, count: 8, size: 45-65}

      # Random maps.
      - {name: small, family: random, count: 12, size: 12-25}
      - {family: random, count: 8, size: 25-70}
      - {family: maze, count: 6, size: 25-80}
      - {family: lattice, count: 6, size: 25-70, args: [slopes=80]}
      - {name: small-puzzle, family: puzzle, count: 3, size: 20-70}

      # Full size.
      - {name: full-uphill, family: uphill, count: 1, args: [rows=141, columns=141]}
      - {name: full-arrows, family: arrows, count: 1, args: [rows=141, columns=141]}
      - {name: full-crowded, family: crowded, count: 2, args: [rows=141, columns=141]}
      - {name: full-lattice, family: lattice, count: 4, args: [slopes=100]}
      - {family: longest, count: 2}
      - {family: skips, count: 1}
      - {family: puzzle, count: 5}

  hike-dry:
    statement: reference/hike/dry/statement.md
    noun: maps
    time_limit: 1s
    memory_limit: 256MiB
    output_limit: 8MiB
    generator: *hike-generator
    validator: *hike-generator
    editor: *hike-generator
    reference: &hike-dry-reference [reference/hike/dry/main.c, reference/hike, generator/hike/map.c]
    tracer: *hike-dry-reference
    seed: 2
    maximize: [dry-answer, longest-corridor, corridors, skipped-junctions]
    samples:
      - {input: *hike-example, answer: "154\n"}
    tests:
      - {name: tiny, inputs: *hike-tiny}

      # What the puzzle's own inputs never have, one thing at a time.
      - {family: parallel, count: 10, size: 15-60}
      - {family: adjacent, count: 10, size: 15-50}
      - {family: dead-ends, count: 6, size: 15-60}
      - {family: rings, count: 6, size: 15-60}
      - {family: arrows, count: 4, size: 15-60}
      - {family: cycles, count: 4, size: 15-60}
      - {family: openings, count: 6, size: 15-50}
      - {family: cut, count: 6, size: 15-60}
      - {family: uphill, count: 3, size: 15-60}
      - {name: small-skips, family: skips, count: 10, size: 35-70}

      # Shapes and limits.
      - {family: narrow, count: 4, size: 20-90}
      - {name: wide, family: narrow, count: 2, args: [rows=7, columns=141]}
      - {name: tall, family: narrow, count: 2, args: [rows=141, columns=7]}
      - {name: one-row, family: arrows, count: 1, args: [rows=3, columns=141]}
      - {name: one-column, family: arrows, count: 1, args: [rows=141, columns=3]}
      - {family: crowded, count: 8, size: 45-65}

      # Random maps.
      - {name: small, family: random, count: 12, size: 12-25}
      - {family: random, count: 8, size: 25-70}
      - {family: maze, count: 6, size: 25-80}
      - {family: lattice, count: 6, size: 25-70}
      - {name: small-puzzle, family: puzzle, count: 3, size: 20-70}

      # Full size, with few loops.
      - {name: full-cut, family: cut, count: 1, args: [rows=141, columns=141]}
      - {name: full-maze, family: maze, count: 2, args: [rows=141, columns=141]}
      - {name: full-crowded, family: crowded, count: 2, args: [rows=141, columns=141]}
      - {family: longest, count: 2}

      # The only cases on which a search over junctions takes long, so they are few and come last.
      - {family: puzzle, count: 3}
      - {family: skips, count: 2}
      - {name: full-lattice, family: lattice, count: 1, args: [rows=141, columns=141]}
      # The puzzle's lattice, but opened in mid-side: the best walk goes back along the rim.
      - name: mid-openings
        inputs:
          - |
            ###############.################
            #..............................#
            #.####.#######.#.####.########.#
            #..............................#
            #.####.#######.#.####.########.#
            #..............................#
            #.####.#######.#.####.########.#
            #..............................#
            #.####.#######.#.####.########.#
            #..............................#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #.####.#######.#.####.########.#
            #..............................#
            #################.##############

  # No generator, no validator and no plan: all three come from the description.
  echoes:
    statement: reference/echoes/statement.md
    noun: words
    input: |
      s
      where
      s in [a-z]
      1 <= len(s) <= 200_000
    reference: reference/echoes
    samples:
      - {input: "ababa\n", answer: "9\n"}
