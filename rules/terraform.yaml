pack: terraform
reason: Progress and stock advice of Terraform and OpenTofu. The plan itself stays whole.
commands: [terraform, tofu, terragrunt]
detect:
  - ': Refreshing state... [id='
  - ': Creation complete after '
rules:
  - id: progress
    action: drop
    match: '^\S.*: (Refreshing state\.\.\.|Reading\.\.\.|Read complete after |(Creating|Modifying|Destroying)\.\.\.|Still \w+ing\.\.\. )'
    reason: The plan or a closing line says what became of each resource.
    samples:
      drop:
        - 'aws_sqs_queue.refund: Refreshing state... [id=q-refund]'
        - 'terraform_data.seed: Still creating... [10s elapsed]'
      keep: ['  # aws_db_instance.orders must be replaced']
  - id: setup
    action: drop
    match: '^(Initializing (the backend|provider plugins|modules)\.\.\.|- (Finding|Installing|Reusing previous version of) \S+/|(Acquiring|Releasing) state lock\. )'
    reason: A later line gives the version that was installed.
    samples:
      drop: ['- Installing hashicorp/aws v5.31.0...']
      keep: ['- Installed hashicorp/aws v5.31.0 (signed by HashiCorp)']
  - id: advice
    action: drop
    match: '^(You may now begin working with |any changes that are required for your infra|should now work\.$|If you ever set or change modules or backend|rerun this command to reinitialize your working|commands will detect it and remind you|Note: You didn''t use the -out option|guarantee to take exactly these actions|─{20,}$)'
    reason: It is the same on every run.
    samples:
      drop: ['Note: You didn''t use the -out option to save this plan, so OpenTofu can''t']
      keep: ['Note: Objects have changed outside of Terraform']
  - id: change
    action: keep
    match: '^  # \S.* (must be replaced|will be (destroyed|replaced))|# forces replacement'
    reason: These changes lose data.
    samples:
      keep: ['  # aws_db_instance.orders must be replaced']
      drop: ['        # (9 unchanged attributes hidden)']
  - id: diagnostic
    action: error
    match: '^│ Error: '
    until: '^╵'
    reason: The box holds the place, the source and the message.
    samples:
      keep: ['│ Error: local-exec provisioner error']
      drop: ['│ Warning: Deprecated attribute']
  - id: result
    action: summary
    match: '^(Plan: \d+ to |(Apply|Destroy) complete! |No changes\. |\w+ has been successfully initialized)'
    reason: The counts of the changes.
    samples:
      keep: ['Plan: 1 to add, 8 to change, 1 to destroy.']
      drop: ['Changes to Outputs:']
