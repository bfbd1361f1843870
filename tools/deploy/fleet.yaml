# Set the image, and make the secret first. It needs Agones 1.46 or later.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: formshift
spec:
  # There is no `replicas`: the autoscaler sets it, and applying this file again must not.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # After an update, Agones gives this to the old servers that are in use. They then get no more
  # rooms, and stop once they are empty.
  allocationOverflow:
    labels:
      formshift/retire: "true"
  template:
    metadata:
      labels:
        formshift/retire: "false"
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: TCP
          containerPort: 7777
      counters:
        rooms:
          count: 0
          capacity: 50
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      # Neither an upgrade nor the cluster's autoscaler may take a pod from under its matches.
      eviction:
        safe: Never
      template:
        spec:
          # A Service named formshift would otherwise set FORMSHIFT_PORT.
          enableServiceLinks: false
          # The drain, and 30 s to close and export the records.
          terminationGracePeriodSeconds: 330
          securityContext:
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: formshift
              image: registry.example.com/formshift:0.1.0
              env:
                - name: FORMSHIFT_SECRET
                  valueFrom:
                    secretKeyRef: {name: formshift, key: secret}
                - name: FORMSHIFT_PREVIOUS_SECRET
                  valueFrom:
                    secretKeyRef: {name: formshift, key: previous-secret, optional: true}
                - {name: FORMSHIFT_DRAIN_SECONDS, value: "300"}
                - {name: FORMSHIFT_EXPORT_DIR, value: /matches}
                - {name: FORMSHIFT_KEEP_DAYS, value: "1"}
                - {name: FORMSHIFT_ADMIN_HOST, value: 0.0.0.0}
                - {name: FORMSHIFT_LOG_FORMAT, value: json}
              ports:
                - {name: admin, containerPort: 7778}
              # No limit on CPU: throttling makes ticks late.
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: matches, mountPath: /matches}
          volumes:
            - name: data
              emptyDir: {}
            - name: matches
              persistentVolumeClaim: {claimName: formshift-matches}
---
# Every pod writes its finished matches here, so it needs a storage class that nodes can share.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: formshift-matches
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
