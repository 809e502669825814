name: In a net_sync the server waits, the client waits, or both do

abilities:
  # Each machine dawdles in turn, so that the other's wait shows.
  ServerWaits:
    respect_client_end: false
    script: if is_local() then await(delay(0.5)) end await(net_sync("server"))
  ClientWaits:
    script: if is_server() then await(delay(0.5)) end await(net_sync("client")) await(delay(0.1))
  BothWait:
    script: if is_local() then await(delay(0.1)) end await(net_sync("both")) await(delay(0.3))
players:
  p1: {abilities: [ServerWaits, ClientWaits, BothWait]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: ServerWaits}
  - {at: 0ms, by: p1, tap: ClientWaits}
  - {at: 0ms, by: p1, tap: BothWait}

expect:
  - {view: p1, ability: ServerWaits, event: ended, between: [500ms, 500ms]}
  - {view: server, ability: ServerWaits, event: ended, between: [600ms, 600ms]}
  - {view: server, ability: ClientWaits, event: ended, between: [700ms, 700ms]}
  - {view: p1, ability: ClientWaits, event: ended, between: [800ms, 800ms]}
  - {view: p1, ability: BothWait, event: ended, between: [500ms, 500ms]}
  - {view: server, ability: BothWait, event: ended, between: [500ms, 500ms]}
