name: Curves are straight, stepped or cubic between their points
include: [{file: ../your-files/data/Ranks.csv, interpolation: stepped}]
attributes: {Stats: {Straight: 0, Stepped: 0, Cubic: 0, Table: 0}}
curves:
  Straight: {1: 0, 3: 16, 5: 64}
  Stepped: {1: 0, 3: 16, 5: 64, interpolation: stepped}
  Cubic: {1: 0, 3: 16, 5: 64, interpolation: cubic}
effects:
  Read:
    modifiers:
      - {attribute: Straight, override: {curve: Straight}}
      - {attribute: Stepped, override: {curve: Stepped}}
      - {attribute: Cubic, override: {curve: Cubic}}
      - {attribute: Table, override: {curve: Rank}}
players: {p1: {}}

script:
  - {at: 100ms, by: server, apply: Read, to: p1, level: 2}
  - {at: 200ms, by: server, apply: Read, to: p1, level: 4}
  - {at: 300ms, by: server, apply: Read, to: p1, level: 9}

expect:
  - {view: p1, attribute: Straight, sequence: [0, 8, 40, 64]}
  - {view: p1, attribute: Stepped, sequence: [0, 16, 64]}
  # The slopes are 0, 16 and 0. Halfway, each adds or takes an eighth of itself times the width.
  - {view: p1, attribute: Cubic, sequence: [0, 4, 44, 64]}
  - {view: p1, attribute: Table, sequence: [0, 10, 20, 30]}
