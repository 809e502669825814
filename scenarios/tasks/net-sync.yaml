name: A timer opens no window, and net_sync opens one again

attributes:
  Archer: {Arrows: 12}
effects:
  Nock: {modifiers: [{attribute: Arrows, add: -1}]}
abilities:
  Draw:
    cost: Nock
    script: |
      await(delay(0.3))
      commit()
      await(delay(0.3))
  DrawInStep:
    cost: Nock
    respect_client_end: false # Or the owner's end would stop the server's run in its last wait.
    script: |
      await(delay(0.3))
      await(net_sync())
      commit()
players:
  hasty: {abilities: [Draw]}
  careful: {abilities: [DrawInStep]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: hasty, tap: Draw}
  - {at: 0ms, by: careful, tap: DrawInStep}

expect:
  - {view: hasty, attribute: Arrows, at: 450ms, is: 12}
  - {view: hasty, attribute: Arrows, sequence: [12, 11]}
  - {finding: outside-window, view: hasty, count: 1}
  - {view: careful, attribute: Arrows, at: 300ms, is: 11}
  - {view: careful, attribute: Arrows, sequence: [12, 11]}
  - {finding: outside-window, view: careful, count: 0}
