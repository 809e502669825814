name: When the effect that granted it goes, an ability is cancelled, finishes or stays

effects:
  Blessing:
    duration: 1s
    grants_abilities:
      - Fleeting
      - {ability: Graceful, on_removal: finish}
      - {ability: Lasting, on_removal: keep}
abilities:
  Fleeting: &channel {script: await(delay(1))}
  Graceful: *channel
  Lasting: *channel
players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: Blessing, to: p1}
  - {at: 500ms, by: p1, tap: Fleeting, every: 1.5s, times: 2}
  - {at: 500ms, by: p1, tap: Graceful, every: 1.5s, times: 2}
  - {at: 500ms, by: p1, tap: Lasting, every: 1.5s, times: 2}

expect:
  - {view: p1, ability: Fleeting, sequence: [granted, activated, cancelled, revoked, refused]}
  - {view: p1, ability: Graceful, sequence: [granted, activated, revoked, ended, refused]}
  - {view: p1, ability: Lasting, sequence: [activated, ended, activated, ended]}
