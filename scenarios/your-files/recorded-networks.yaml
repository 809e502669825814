name: One player is on a saved ping log, and another on a cellular uplink
attributes: {Vitals: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -10}]}}
abilities: {Spark: {cost: Cost}}
players:
  guest: {abilities: [Spark], network: data/hotel-ping.txt}
  rider: {abilities: [Spark], network: {rtt: 40ms, up: data/uplink.trace}}
script:
  - {at: 2100ms, by: guest, tap: Spark}   # the third ping was lost
  - {at: 50ms, by: rider, tap: Spark}     # the next slot is at 250ms
expect:
  - {view: server, actor: guest, attribute: Mana, at: 3s, is: 100}
  - {view: server, actor: guest, attribute: Mana, is: 90}
  - {view: server, actor: rider, attribute: Mana, at: 250ms, is: 100}
  - {view: server, actor: rider, attribute: Mana, at: 300ms, is: 90}
