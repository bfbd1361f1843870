# Keeps space for 50 more rooms, in at most 20 servers. All three numbers are rooms.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: formshift
spec:
  fleetName: formshift
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 50
      minCapacity: 100
      maxCapacity: 1000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
