format: 1
functions:
- name: Tank::fill
  signature: float fill(float, dyn_string &)
  tests:
  # A comment of the user's.
  - name: fills_from_the_valve
    pinned: true
    when:
    - litres > 0
    given:
      names:
        fills_2: {name: fills, file: scripts/libs/plant.ctl}
      facts:
        sp_datapoints["value valve.flow"]: 0.1
      globals:
        fills_2: 4
      setup:
      - call: open
        arguments: {wide: true}
      this:
        class: Tank
        arguments: {start: 1.5}
        fields: {label: '"north"'}
        calls:
        - call: drain
      arguments:
        litres: 2
        log: makeDynString()
    expect:
      result: 1.2
      log[1]: '"north"'
      this.level: 1.2
      fills_2: 15
      sp_datapoints["effects"]: makeDynString()
