name: Without REPNOTIFY_Always a confirmed cost is refunded on the client

attributes:
  Vitals:
    Mana: {default: 100, notify_always: false}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Spark: {cost: Cost}
players:
  p1: {abilities: [Spark]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Spark}

expect:
  # The server's 90 matches the predicted 90, so it is ignored, and then the prediction goes.
  - {view: p1, attribute: Mana, sequence: [100, 90, 100]}
  - {view: server, attribute: Mana, is: 90}
  - {finding: diverged, view: p1}
