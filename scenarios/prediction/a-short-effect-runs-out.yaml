name: A predicted effect that is shorter than a round trip runs out, and shows again from the server

effects:
  Flinch: {duration: 100ms, grants_tags: [Status.Flinching]}
abilities:
  Brace: {script: apply("Flinch")}
players:
  p1: {abilities: [Brace]}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: p1, tap: Brace}

expect:
  - {view: p1, tag: Status.Flinching, sequence: [false, true, false, true, false]}
  - {view: p1, tag: Status.Flinching, max: false, between: [100ms, 399ms]}
  - {view: p1, tag: Status.Flinching, min: true, between: [400ms, 499ms]}
