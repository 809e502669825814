name: A predicted cost stays on top of whatever base the server sends
include: [../kits/ward.yaml]

effects:
  Leech: {modifiers: [{attribute: Focus, add: -12}]}
players:
  mage: {abilities: [Ward]}
network: {rtt: 500ms}

script:
  - {at: 100ms, by: server, apply: Leech, to: mage}
  - {at: 250ms, by: mage, tap: Ward}

expect:
  - {view: mage, attribute: Focus, sequence: [80, 55, 43]}
  - {view: mage, attribute: Focus, at: 400ms, is: 43}   # long before the server has the cost
  - {view: server, actor: mage, attribute: Focus, sequence: [80, 68, 43]}
