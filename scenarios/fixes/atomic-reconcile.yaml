name: Ammo only falls, whatever is lost or overtaken
# With --fixes none it bounces when a key arrives without its cost.
rules: {fixes: [atomic-reconcile]}
attributes: {Weapon: {Ammo: 100}}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
abilities:
  Fire: {cost: Round}
players:
  p1: {abilities: [Fire]}
network: {rtt: 100ms, jitter: 40ms, loss: 15%, reorder: 10%}
script:
  - {at: 100ms, by: p1, tap: Fire, every: 50ms, times: 60}
expect:
  - {finding: flicker, count: 0}
  - {finding: stale-key, count: 0}
  - {figure: correction-size, view: p1, max: 0}
  - {view: p1, attribute: Ammo, min: 40}
  - {view: p1, attribute: Ammo, is: 40}
