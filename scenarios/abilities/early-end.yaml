name: The owner's end stops the server short of its hit, unless the server ignores it

attributes:
  Landed: {Respecting: 0, Ignoring: 0}
effects:
  First: {modifiers: [{attribute: Respecting, add: 30}]}
  Second: {modifiers: [{attribute: Ignoring, add: 30}]}
abilities:
  Respects:
    script: if is_server() then await(delay(0.5)) apply("First") else await(delay(0.4)) end
  Ignores:
    respect_client_end: false
    script: if is_server() then await(delay(0.5)) apply("Second") else await(delay(0.4)) end
players:
  p1: {abilities: [Respects, Ignores]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Respects}
  - {at: 0ms, by: p1, tap: Ignores}

expect:
  - {view: p1, attribute: Respecting, is: 0}
  - {view: p1, attribute: Ignoring, is: 30}
