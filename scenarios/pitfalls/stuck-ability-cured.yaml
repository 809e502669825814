name: A time limit ends the wait on both machines
abilities:
  Aim:
    respect_client_end: false
    owns_tags: [Status.Aiming]
    script: |
      await(confirm_or_cancel(), delay(1))
players:
  p1: {abilities: [Aim]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Aim}

expect:
  - {finding: stuck-ability, count: 0}
  - {view: server, tag: Status.Aiming, is: false}
