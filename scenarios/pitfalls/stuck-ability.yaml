name: The server ignores the owner's end, and waits for a confirmation that never comes
abilities:
  Aim:
    respect_client_end: false
    owns_tags: [Status.Aiming]
    script: |
      if is_local() then await(confirm_or_cancel(), delay(1)) else await(confirm_or_cancel()) end
players:
  p1: {abilities: [Aim]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Aim}

expect:
  - {finding: stuck-ability, view: server, count: 1}
  - {view: server, tag: Status.Aiming, is: true}
