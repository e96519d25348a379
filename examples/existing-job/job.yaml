# Any Job will do: it knows nothing of Latchwork.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: migrate, image: busybox, command: [sleep, "10"]}
