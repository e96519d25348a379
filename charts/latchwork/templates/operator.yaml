{{- $pod := dict "values" .Values "selector" (include "latchwork.operatorSelector" . | fromYaml) -}}
{{- $repository := required "image.repository is required: build and push the image as docs/install.md shows" .Values.image.repository -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "latchwork.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  # A standby is ready, so one is there to take over before the leader is stopped.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{ toJson $pod.selector }}
  template:
    metadata:
      {{- include "latchwork.podMetadata" $pod | nindent 6 }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      enableServiceLinks: false
      {{- include "latchwork.placement" $pod | trim | nindent 6 }}
      containers:
        - name: operator
          image: {{ printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - operator
            - --leader-elect
            - --lease={{ include "latchwork.identity" . }}
            - --service-account={{ include "latchwork.identity" . }}
            # With no host, it listens on IPv4 and IPv6.
            - --http-address=:8080
            - --log-format={{ .Values.logFormat }}
            {{- with .Values.namespaceStorage }}
            - --namespace-storage={{ . }}
            {{- end }}
            {{- range .Values.watch }}
            - --watch={{ . }}
            {{- end }}
            {{- range .Values.namespaces }}
            - --namespace={{ . }}
            {{- end }}
            {{- with .Values.workerUrl }}
            - {{ print "--worker-url=" . | quote }}
            {{- end }}
          {{- with .Values.env }}
          env: {{ toJson . }}
          {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson .Values.resources }}
          {{- include "latchwork.hardenedContainer" . | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
{{- if .Values.podDisruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "latchwork.metadata" . | nindent 2 }}
spec:
  {{- include "latchwork.disruptionSpec" $pod.selector | nindent 2 }}
{{- end }}
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "latchwork.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{ toJson $pod.selector }}
  policyTypes: [Ingress]
  {{- /* A rule with an empty `from` would admit everyone. */}}
  {{- with .Values.networkPolicy.metricsFrom }}
  ingress:
    - from: {{ toJson . }}
      ports: [{port: http}]
  {{- end }}
{{- end }}
