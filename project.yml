title: "spacy_coref_rank"
description: >
  Trains, evaluates and packages a coreference resolver. docs/training.md describes the workflows.
  To change a variable, name the directory too: `spacy project run all . --vars.source my/gum`.

vars:
  name: "gum"                 # the folder for this run under corpus/, runs/ and metrics/
  corpus: "gum"               # gum or ontonotes
  source: "assets/gum"        # a folder in that corpus's upstream layout
  gpu_id: -1
  batch_words: 700
  train_steps: 600
  rescale_steps: 200
  eval_every: 100
  build: "wheel"
  # For the `distilled` workflow, which makes the shipped weights.
  litbank: "assets/litbank"
  litbank_folds: "assets/litbank-folds"
  gap: "assets/gap"
  winobias: "assets/winobias"
  text: "assets/text"         # plain text of your own, for the teacher to label
  label_words: 3800000

directories: ["assets", "corpus", "runs", "metrics", "packages"]

assets:
  - dest: "assets/gum"
    description: "GUM and OntoGUM. Labels CC BY 4.0; each genre's texts have their own licence."
    git: {repo: "https://github.com/amir-zeldes/gum", branch: "V11.1.0", path: ""}
  - dest: "assets/litbank"
    extra: true
    description: "LitBank, CC BY 4.0."
    git: {repo: "https://github.com/dbamman/litbank", branch: "master", path: ""}
  - dest: "assets/litbank-folds"
    extra: true
    description: "LitBank's ten folds."
    git:
      repo: "https://github.com/dbamman/lrec2020-coref"
      branch: "master"
      path: "data/litbank_tenfold_splits"
  - dest: "assets/gap"
    extra: true
    description: "GAP, Apache-2.0."
    git:
      repo: "https://github.com/google-research-datasets/gap-coreference"
      branch: "master"
      path: ""
  - dest: "assets/winobias"
    extra: true
    description: "WinoBias, MIT. Only ever evaluated on."
    git:
      repo: "https://github.com/uclanlp/corefBias"
      branch: "master"
      path: "WinoBias/wino/data/conll_format"

workflows:
  all: [convert, train, rescale, calibrate, evaluate, package]
  smoke: [smoke-test]
  distilled:
    - convert
    - convert-more
    - train-teacher
    - continue-teacher
    - average-teachers
    - label
    - train-student
    - prune-student
    - rescale-student
    - calibrate-student
    - evaluate-student

commands:
  - name: convert
    help: "Read the corpus into DocBins. Fails if any listed document is missing or malformed."
    script:
      - "coref-rank prepare ${vars.corpus} '${vars.source}' corpus/${vars.name}"
    deps: ["${vars.source}"]
    outputs: ["corpus/${vars.name}"]

  - name: train
    help: "Train a small model afresh, by likelihood."
    script:
      - >-
        python -m spacy train configs/gold.cfg -o runs/${vars.name}/gold -g ${vars.gpu_id}
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --training.max_steps ${vars.train_steps} --training.eval_frequency ${vars.eval_every}
        --training.batcher.size ${vars.batch_words}
    deps: ["configs/gold.cfg", "corpus/${vars.name}"]
    outputs: ["runs/${vars.name}/gold/model-best"]

  - name: rescale
    help: "Continue it by reward-rescaled max-margin."
    script:
      - >-
        python -m spacy train configs/rescale.cfg -o runs/${vars.name}/rescaled -g ${vars.gpu_id}
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.init_from runs/${vars.name}/gold/model-best
        --training.max_steps ${vars.rescale_steps} --training.eval_frequency ${vars.eval_every}
        --training.batcher.size ${vars.batch_words}
    deps: ["configs/rescale.cfg", "corpus/${vars.name}", "runs/${vars.name}/gold/model-best"]
    outputs: ["runs/${vars.name}/rescaled/model-last"]

  - name: calibrate
    help: "Fit the link threshold and probabilities on dev, and round the weights."
    script:
      - >-
        coref-rank calibrate runs/${vars.name}/rescaled/model-last corpus/${vars.name}/dev.spacy
        runs/${vars.name}/final --half
    deps: ["corpus/${vars.name}", "runs/${vars.name}/rescaled/model-last"]
    outputs: ["runs/${vars.name}/final"]

  - name: evaluate
    help: "Score it on the test split, from raw text."
    script:
      - >-
        coref-rank evaluate runs/${vars.name}/final corpus/${vars.name}/test.spacy --by-genre
        -o metrics/${vars.name}/test.json -g ${vars.gpu_id}
    deps: ["corpus/${vars.name}", "runs/${vars.name}/final"]
    outputs: ["metrics/${vars.name}/test.json"]

  - name: package
    help: "Make it a package that pip can install."
    script:
      - >-
        python -m spacy package runs/${vars.name}/final packages --name coref_${vars.name}
        --version 1.0.0 --build ${vars.build} --force
    deps: ["runs/${vars.name}/final"]
    outputs_no_cache: ["packages/en_coref_${vars.name}-1.0.0"]

  - name: smoke-test
    help: "Run `all` on the small model-labelled corpus in assets/smoke."
    script:
      - >-
        python -m spacy project run all . --force --vars.name smoke --vars.source assets/smoke
        --vars.batch_words 100 --vars.train_steps 80 --vars.rescale_steps 10 --vars.eval_every 80
        --vars.build none
    no_skip: true

  - name: convert-more
    help: "Read LitBank, GAP and the model-labelled texts. Needs `project assets --extra`."
    script:
      - "coref-rank prepare litbank '${vars.litbank}' corpus/litbank --folds '${vars.litbank_folds}'"
      - "coref-rank prepare gap '${vars.gap}' corpus/gap"
      - "coref-rank prepare everyday assets/everyday corpus/everyday"
      - "coref-rank prepare genres assets/genres corpus/genres"
      - "coref-rank prepare genres assets/roles corpus/roles"
    deps: ["assets/everyday", "assets/genres", "assets/roles"]
    outputs: ["corpus/litbank", "corpus/gap", "corpus/everyday", "corpus/genres", "corpus/roles"]

  - name: train-teacher
    help: "Train the `accurate` recipe's first stage, on the labels that people gave."
    script:
      - >-
        python -m spacy train configs/accurate.cfg -o runs/${vars.name}/teacher -g ${vars.gpu_id}
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.litbank corpus/litbank/train.spacy --paths.gap corpus/gap/train.spacy
    deps: ["configs/accurate.cfg", "corpus/${vars.name}", "corpus/litbank", "corpus/gap"]
    outputs: ["runs/${vars.name}/teacher/model-best"]

  - name: continue-teacher
    help: "Continue it with the model-labelled documents too."
    script:
      - >-
        python -m spacy train configs/accurate.cfg -o runs/${vars.name}/teacher-2 -g ${vars.gpu_id}
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.litbank corpus/litbank/train.spacy --corpora.train.shares.litbank 0.08
        --paths.gap corpus/gap/train.spacy --corpora.train.shares.gap 0.25
        --paths.genres corpus/genres/train.spacy --corpora.train.shares.genres 1.4
        --paths.init_from runs/${vars.name}/teacher/model-best
        --corpora.train.augmenter.excerpts 0.05 --training.batcher.size 1300
        --training.max_steps 760 --training.eval_frequency 380
        --training.optimizer.learn_rate.initial_rate 0.0004
        --training.optimizer.learn_rate.warmup_steps 25
    deps: ["runs/${vars.name}/teacher/model-best", "corpus/genres"]
    outputs: ["runs/${vars.name}/teacher-2/model-last"]

  - name: average-teachers
    help: "Average the two stages, and calibrate the result: the `accurate` model."
    script:
      - >-
        coref-rank average runs/${vars.name}/teacher/model-best
        runs/${vars.name}/teacher-2/model-last -o runs/${vars.name}/teacher-mean
      - >-
        coref-rank calibrate runs/${vars.name}/teacher-mean corpus/${vars.name}/dev.spacy
        runs/${vars.name}/accurate
    deps: ["runs/${vars.name}/teacher/model-best", "runs/${vars.name}/teacher-2/model-last"]
    outputs: ["runs/${vars.name}/accurate"]

  - name: label
    help: "Have the teacher label plain text. Resumes where it stopped."
    script:
      - >-
        coref-rank distill runs/${vars.name}/accurate '${vars.text}'
        -o runs/${vars.name}/labelled --words ${vars.label_words} --passage-words 700 -g ${vars.gpu_id}
    deps: ["runs/${vars.name}/accurate", "${vars.text}"]
    outputs: ["runs/${vars.name}/labelled"]

  - name: train-student
    help: "Train the small model on the teacher's labels and the gold, to half way down its rate."
    script:
      - >-
        python -m spacy train configs/student.cfg -o runs/${vars.name}/student -g ${vars.gpu_id}
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.labelled runs/${vars.name}/labelled --paths.gap corpus/gap/train.spacy
        --paths.genres corpus/genres/train.spacy --paths.everyday corpus/everyday/train.spacy
        --training.max_steps 2000 --training.optimizer.learn_rate.total_steps 4000
    deps: ["configs/student.cfg", "runs/${vars.name}/labelled", "corpus/genres"]
    outputs: ["runs/${vars.name}/student/model-last"]

  - name: prune-student
    help: "Drop a third of its feed-forward units, and train it to the end, with gender twins."
    script:
      - >-
        coref-rank prune runs/${vars.name}/student/model-last corpus/genres/train.spacy
        runs/${vars.name}/student-cut --units 1024
      - >-
        python -m spacy train configs/student.cfg -o runs/${vars.name}/student-pruned
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.labelled runs/${vars.name}/labelled --paths.gap corpus/gap/train.spacy
        --paths.genres corpus/genres/train.spacy --paths.everyday corpus/everyday/train.spacy
        --paths.init_from runs/${vars.name}/student-cut --system.seed 1 -g ${vars.gpu_id}
        --paths.roles corpus/roles/train.spacy --corpora.train.shares.roles 0.05
        --corpora.train.augmenter.gender_twins 1.0 --training.max_steps 2000
        --training.optimizer.learn_rate.initial_rate 0.0005
        --training.optimizer.learn_rate.warmup_steps 30
    deps: ["configs/student.cfg", "runs/${vars.name}/student/model-last", "corpus/roles"]
    outputs: ["runs/${vars.name}/student-pruned/model-last"]

  - name: rescale-student
    help: "Continue the student by reward-rescaled max-margin, mostly on the teacher's clusters."
    script:
      - >-
        python -m spacy train configs/rescale.cfg -o runs/${vars.name}/student-rescaled
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.labelled runs/${vars.name}/labelled --corpora.train.shares.labelled 6.0
        --paths.genres corpus/genres/train.spacy --corpora.train.shares.genres 1.4
        --paths.roles corpus/roles/train.spacy --corpora.train.shares.roles 0.3
        --paths.everyday corpus/everyday/train.spacy --corpora.train.shares.everyday 0.35
        --paths.gap corpus/gap/train.spacy --corpora.train.shares.gap 0.55
        --corpora.train.augmenter.gender_twins 1.0 --corpora.train.augmenter.excerpts 0.06
        --training.batcher.size 2400 --training.dropout 0.0 --training.max_steps 80
        --training.optimizer.learn_rate.initial_rate 0.00004
        --paths.init_from runs/${vars.name}/student-pruned/model-last -g ${vars.gpu_id}
    deps: ["configs/rescale.cfg", "runs/${vars.name}/student-pruned/model-last"]
    outputs: ["runs/${vars.name}/student-rescaled/model-last"]

  - name: calibrate-student
    help: "Finish the student. Its coref_ranker/ folder is what spacy_coref_rank/weights holds."
    script:
      - >-
        coref-rank calibrate runs/${vars.name}/student-rescaled/model-last
        corpus/${vars.name}/dev.spacy runs/${vars.name}/distilled --half
    deps: ["runs/${vars.name}/student-rescaled/model-last"]
    outputs: ["runs/${vars.name}/distilled"]

  - name: evaluate-student
    help: "Score the student on the test splits of the corpus, GAP and WinoBias."
    script:
      - >-
        coref-rank evaluate runs/${vars.name}/distilled corpus/${vars.name}/test.spacy --by-genre
        -o metrics/${vars.name}/distilled/test.json
      - >-
        coref-rank evaluate runs/${vars.name}/distilled '${vars.gap}/gap-test.tsv'
        -o metrics/${vars.name}/distilled/gap.json
      - >-
        coref-rank evaluate runs/${vars.name}/distilled '${vars.winobias}' --split test
        -o metrics/${vars.name}/distilled/winobias.json
    deps: ["runs/${vars.name}/distilled"]
    outputs: ["metrics/${vars.name}/distilled"]

  - name: litbank
    help: "Continue the `accurate` recipe in LitBank's own scheme, with singletons, and score it."
    script:
      - >-
        python -m spacy train configs/accurate.cfg -o runs/${vars.name}/litbank -g ${vars.gpu_id}
        --paths.train corpus/litbank/train.spacy --paths.dev corpus/litbank/dev.spacy
        --paths.init_from runs/${vars.name}/accurate --corpora.train.complete true
        --corpora.train.shares.litbank 0 --corpora.train.shares.gap 0
        --components.coref_ranker.singletons true
        --training.max_steps 560 --training.eval_frequency 560
        --training.optimizer.learn_rate.initial_rate 0.0004
        --training.optimizer.learn_rate.warmup_steps 10
      - >-
        coref-rank calibrate runs/${vars.name}/litbank/model-last corpus/litbank/dev.spacy
        runs/${vars.name}/litbank-final --singletons
      - >-
        coref-rank evaluate runs/${vars.name}/litbank-final corpus/litbank/test.spacy --singletons
        -o metrics/${vars.name}/litbank.json
    deps: ["configs/accurate.cfg", "corpus/litbank", "runs/${vars.name}/accurate"]
    outputs: ["metrics/${vars.name}/litbank.json"]
