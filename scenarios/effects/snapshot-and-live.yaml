name: A live magnitude follows its source, and a snapshot does not

attributes:
  Stats: {Power: 2, Snapshot: 1, Live: 1}
effects:
  Bond:
    duration: infinite
    modifiers:
      - {attribute: Snapshot, add: {attribute: Power, snapshot: true}}
      - {attribute: Live, add: {attribute: Power}}
  Train: {modifiers: [{attribute: Power, add: 2}]}
players: {p1: {}}
npcs: {mentor: {}}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: mentor, apply: Bond, to: p1}
  - {at: 300ms, by: mentor, apply: Train, every: 200ms, times: 2}

expect:
  - {view: p1, attribute: Snapshot, sequence: [1, 3]}
  - {view: p1, attribute: Live, sequence: [1, 3, 5, 7]}
