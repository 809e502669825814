name: An ability waits for an event, a tag and attributes, on each machine by itself

attributes:
  Body: {Health: 100}
effects:
  Hit: {modifiers: [{attribute: Health, add: -30}]}
  Mend: {modifiers: [{attribute: Health, add: 50}]}
  Wet: {duration: 200ms, grants_tags: [Status.Wet]}
abilities:
  Vigil:
    script: |
      await(tag_added("Status.Wet"))        add_loose_tag("Seen.Wet")
      await(tag_removed("Status.Wet"))      add_loose_tag("Seen.Dry")
      assert(await(attribute_change("Health")) == 70)
      await(attribute_below("Health", 50))  add_loose_tag("Seen.Low")
      await(attribute_above("Health", 80))  add_loose_tag("Seen.High")
      if await(event("Event.Bell")).magnitude == 3 then add_loose_tag("Seen.Bell") end
players:
  p1: {abilities: [Vigil]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Vigil}
  - {at: 200ms, by: server, apply: Wet, to: p1}
  - {at: 500ms, by: server, apply: Hit, to: p1, every: 200ms, times: 2}
  - {at: 900ms, by: server, apply: Mend, to: p1}
  - {at: 1.1s, by: server, event: Event.Bell, to: p1, magnitude: 3}

expect:
  - {view: server, tag: Seen.Wet, at: 200ms, is: true}
  - {view: p1, tag: Seen.Wet, at: 290ms, is: false}
  - {view: p1, tag: Seen.Dry, at: 490ms, is: false}
  - {view: p1, tag: Seen.Dry, at: 500ms, is: true}
  - {view: p1, tag: Seen.Low, at: 790ms, is: false}
  - {view: p1, tag: Seen.High, at: 1s, is: true}
  - {view: server, tag: Seen.Bell, is: true}
  - {view: p1, tag: Seen.Bell, is: false}   # an event stays on its machine
  - {view: p1, ability: Vigil, sequence: [activated, ended]}
