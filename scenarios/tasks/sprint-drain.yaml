name: A loop that syncs before it pays charges once a turn, on a client and on the host

attributes:
  Body: {Stamina: 100}
effects:
  Stride: {modifiers: [{attribute: Stamina, add: -1}]}
abilities:
  Sprint:
    cost: Stride
    respect_client_end: false # Or the owner's end would stop the server's run in its last wait.
    script: |
      for _ = 1, 5 do
        await(delay(0.1))
        await(net_sync())
        commit()
      end
players:
  guest: {abilities: [Sprint]}
  host: {abilities: [Sprint], host: true}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: guest, tap: Sprint}
  - {at: 0ms, by: host, tap: Sprint}

expect:
  - {view: guest, attribute: Stamina, at: 500ms, is: 95}
  - {view: guest, attribute: Stamina, sequence: [100, 99, 98, 97, 96, 95]}
  - {view: host, attribute: Stamina, sequence: [100, 99, 98, 97, 96, 95]}
