name: With costs and cooldowns ignored, neither is checked or applied
include: [../kits/ward.yaml]

players:
  mage: {abilities: [Ward], attributes: {Focus: 0}}
network: {rtt: 100ms}
rules: {ignore_costs: true, ignore_cooldowns: true}

script:
  - {at: 0ms, by: mage, tap: Ward, every: 800ms, times: 2}

expect:
  - {view: server, ability: Ward, event: committed, count: 2}
  - {view: mage, attribute: Focus, sequence: [0]}
  - {view: mage, tag: Cooldown.Ward, sequence: [false]}
