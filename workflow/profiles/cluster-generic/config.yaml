# lexloom run --profile cluster-generic, for any scheduler. LEXLOOM_SUBMIT names your submit
# script, which is called with: THREADS MEM_MB MINUTES GPUS JOB_SCRIPT. See docs/clusters.md.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  "${{LEXLOOM_SUBMIT:?must name your submit script}}"
  {threads} {resources.mem_mb} {resources.runtime} {resources.gpu}
jobs: 100
local-cores: 2
latency-wait: 60
rerun-incomplete: true
retries: 1 # with twice the memory and time
