name: Events and tags start abilities, and only a triggered one carries its event across

attributes:
  Body: {Guard: 0}
effects:
  Brace: {modifiers: [{attribute: Guard, add: {set_by_caller: Data.Force}}]}
  Burning: {duration: 500ms, grants_tags: [Status.Burning]}
abilities:
  Parry:
    triggers: [{event: Event.Blow}]
    script: |
      apply("Brace", {set_by_caller = {["Data.Force"] = trigger().magnitude}})
  Yelp:
    policy: server-initiated
    triggers: [{tag_added: Status.Burning}]
    script: await(delay(1))
  Flail:
    triggers: [{tag_present: Status}]
    script: await(delay(5))
players:
  p1: {abilities: [Parry, Yelp, Flail]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, event: Event.Blow.Heavy, magnitude: 12}
  - {at: 300ms, by: server, event: Event.Blow, to: p1, magnitude: 99}   # Parry starts on its owner
  - {at: 500ms, by: server, apply: Burning, to: p1}

expect:
  - {view: p1, attribute: Guard, sequence: [0, 12]}
  - {view: server, attribute: Guard, sequence: [0, 12]}
  - {view: p1, ability: Yelp, sequence: [activated, ended]}
  - {view: server, ability: Flail, sequence: [activated, cancelled]}
