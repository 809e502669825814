name: The server's count of a loose tag replaces the client's

players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, add_tag: State.Wet, every: 50ms, times: 4}
  - {at: 400ms, by: server, add_tag: State.Wet, to: p1, replicated: true}
  - {at: 800ms, by: p1, remove_tag: State.Wet}

expect:
  - {view: p1, tag: State.Wet, at: 750ms, is: true}
  - {view: p1, tag: State.Wet, at: 800ms, is: false}
