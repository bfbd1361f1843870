# Books one room: kubectl create -f allocation.yaml -o json
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # Servers that are in use come first, so that the others stay empty and can be scaled down.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: formshift
        formshift/retire: "false"
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: formshift
        formshift/retire: "false"
      counters:
        rooms:
          minAvailable: 1
  # The fullest first.
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  counters:
    rooms:
      action: Increment
      amount: 1
