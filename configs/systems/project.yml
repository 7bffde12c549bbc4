title: "The published systems, compared"
description: "Trains and scores every system in docs/systems.md."

vars:
  gum: "../../assets/gum" # a copy of amir-zeldes/gum
  mmc: "../../assets/mmc" # mmc_zh_corrected, of boyuanzheng010/mmc
  openboek: "../../assets/openboek" # coref, of andreasvc/openboek
  out: "../../runs/systems"
  # A pair model for whole documents, where far more of the pairs are true.
  every_mention: >-
    --components.coref_ranker.model.pruner.@misc spacy_coref_rank.NearestPruner.v1
    --components.coref_ranker.objective.negatives 0.1
  # gold.cfg for another language: the corpus's tokens, and no English augmentation.
  multilingual: >-
    --components.coref_ranker.model.encoder.name
    sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    --components.coref_ranker.model.encoder.layers 6
    --components.coref_ranker.model.encoder.frozen_layers 1
    --components.coref_ranker.model.encoder.precision half
    --corpora.train.gold_tokens true --corpora.train.max_words 700
    --corpora.train.augmenter.swap_gender 0 --corpora.train.augmenter.swap_names 0
    --corpora.train.augmenter.drop_speakers 0 --corpora.train.augmenter.write_speakers 0
    --corpora.dev.gold_tokens true --corpora.dev.speakers true
    --training.max_steps 300 --training.eval_frequency 300

workflows:
  all:
    - data
    - pretrain
    - objectives
    - costs
    - entities
    - rankers
    - pairs
    - documents
    - chinese
    - dutch
    - languages

commands:
  - name: data
    help: "Convert OntoGUM, parse it once, and report the rule mentions' recall"
    script:
      - "coref-rank prepare gum ${vars.gum} ${vars.out}/corpus/gum --non-commercial"
      - "coref-rank parse ${vars.out}/corpus/gum/train.spacy ${vars.out}/corpus/train.spacy"
      - "coref-rank parse ${vars.out}/corpus/gum/dev.spacy ${vars.out}/corpus/dev.spacy"
      - "coref-rank parse ${vars.out}/corpus/gum/test.spacy ${vars.out}/corpus/test.spacy"
    deps:
      - "${vars.gum}/splits.md"
    outputs:
      - "${vars.out}/corpus/train.spacy"
      - "${vars.out}/corpus/gum/test.spacy"

  - name: pretrain
    help: "Pre-train the mention ranker on all pairs, then on top pairs"
    script:
      - "python -m spacy train all_pairs.cfg -o ${vars.out}/all_pairs --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train top_pairs.cfg -o ${vars.out}/top_pairs --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/all_pairs/model-best
    deps:
      - "${vars.out}/corpus/train.spacy"
      - "all_pairs.cfg"
      - "top_pairs.cfg"
    outputs:
      - "${vars.out}/top_pairs/model-last"

  - name: objectives
    help: "Train the three ranking objectives from that start, with three seeds"
    script:
      - >-
        python -m spacy train heuristic.cfg -o ${vars.out}/heuristic-0 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 0
      - >-
        python -m spacy train reinforce.cfg -o ${vars.out}/reinforce-0 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 0
      - >-
        python -m spacy train reward_rescaling.cfg -o ${vars.out}/reward_rescaling-0 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 0
      - >-
        python -m spacy train heuristic.cfg -o ${vars.out}/heuristic-1 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 1
      - >-
        python -m spacy train reinforce.cfg -o ${vars.out}/reinforce-1 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 1
      - >-
        python -m spacy train reward_rescaling.cfg -o ${vars.out}/reward_rescaling-1 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 1
      - >-
        python -m spacy train heuristic.cfg -o ${vars.out}/heuristic-2 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 2
      - >-
        python -m spacy train reinforce.cfg -o ${vars.out}/reinforce-2 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 2
      - >-
        python -m spacy train reward_rescaling.cfg -o ${vars.out}/reward_rescaling-2 --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.init_from ${vars.out}/top_pairs/model-last --system.seed 2
    deps:
      - "${vars.out}/top_pairs/model-last"
      - "heuristic.cfg"
      - "reinforce.cfg"
      - "reward_rescaling.cfg"
    outputs:
      - "${vars.out}/reward_rescaling-2/model-best"

  - name: costs
    help: "Search for the heuristic costs, in a few short trials"
    script:
      - >-
        coref-rank search-costs heuristic.cfg --step 0.2 --trials 4 --set paths.init_from=${vars.out}/top_pairs/model-last
        --set paths.train=${vars.out}/corpus/train.spacy --set paths.dev=${vars.out}/corpus/dev.spacy
        --set training.max_steps=100 --set training.eval_frequency=100
    deps:
      - "${vars.out}/top_pairs/model-last"
      - "heuristic.cfg"

  - name: entities
    help: "Train the two entity-level models"
    script:
      - >-
        python -m spacy train cluster_ranker.cfg -o ${vars.out}/cluster_ranker --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.ranker ${vars.out}/reward_rescaling-0/model-best
      - >-
        python -m spacy train entity_rnn.cfg -o ${vars.out}/entity_rnn --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --paths.ranker ${vars.out}/reward_rescaling-0/model-best
    deps:
      - "${vars.out}/reward_rescaling-0/model-best"
      - "cluster_ranker.cfg"
      - "entity_rnn.cfg"
    outputs:
      - "${vars.out}/cluster_ranker/model-last"
      - "${vars.out}/entity_rnn/model-last"

  - name: rankers
    help: "Compare the rankers, and Hobbs' algorithm, on test"
    script:
      - "python -m spacy assemble hobbs.cfg ${vars.out}/hobbs"
      - >-
        coref-rank compare ${vars.out}/corpus/gum/test.spacy -o ${vars.out}/rankers.json
        --against reward_rescaling --against heuristic
        hobbs=${vars.out}/hobbs
        all_pairs=${vars.out}/all_pairs/model-last
        top_pairs=${vars.out}/top_pairs/model-last
        heuristic=${vars.out}/heuristic-0/model-best
        heuristic=${vars.out}/heuristic-1/model-best
        heuristic=${vars.out}/heuristic-2/model-best
        reinforce=${vars.out}/reinforce-0/model-best
        reinforce=${vars.out}/reinforce-1/model-best
        reinforce=${vars.out}/reinforce-2/model-best
        reward_rescaling=${vars.out}/reward_rescaling-0/model-best
        reward_rescaling=${vars.out}/reward_rescaling-1/model-best
        reward_rescaling=${vars.out}/reward_rescaling-2/model-best
        cluster_ranker=${vars.out}/cluster_ranker/model-last
        entity_rnn=${vars.out}/entity_rnn/model-last
      - "coref-rank evaluate ${vars.out}/reward_rescaling-0/model-best ${vars.out}/corpus/gum/test.spacy --report ${vars.out}/reward_rescaling.html"
    deps:
      - "hobbs.cfg"
      - "${vars.out}/reward_rescaling-2/model-best"
      - "${vars.out}/cluster_ranker/model-last"
      - "${vars.out}/entity_rnn/model-last"
    outputs:
      - "${vars.out}/rankers.json"

  - name: pairs
    help: "Train and score the pair models on nominals with no head match"
    script:
      - "python -m spacy train logistic.cfg -o ${vars.out}/logistic --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train logistic.cfg -o ${vars.out}/logistic-no-similarity --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --components.coref_ranker.model.similarity false
      - "python -m spacy train pair_mlp.cfg -o ${vars.out}/pair_mlp --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train pair_mlp.cfg -o ${vars.out}/pair_mlp-no-similarity --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --components.coref_ranker.model.similarity false
      - "python -m spacy train twin_towers.cfg -o ${vars.out}/twin_towers --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train twin_towers.cfg -o ${vars.out}/twin_towers-no-similarity --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --components.coref_ranker.model.similarity false
      - "python -m spacy train ensemble_sum.cfg -o ${vars.out}/ensemble_sum --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train ensemble_sum.cfg -o ${vars.out}/ensemble_sum-no-similarity --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --components.coref_ranker.model.similarity false
      - "python -m spacy train ensemble_gated.cfg -o ${vars.out}/ensemble_gated --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy"
      - >-
        python -m spacy train ensemble_gated.cfg -o ${vars.out}/ensemble_gated-no-similarity --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        --components.coref_ranker.model.similarity false
      - >-
        coref-rank tune-pairs ${vars.out}/corpus/train.spacy
        logistic=${vars.out}/logistic/model-last
        logistic-no-similarity=${vars.out}/logistic-no-similarity/model-last
        pair_mlp=${vars.out}/pair_mlp/model-last
        pair_mlp-no-similarity=${vars.out}/pair_mlp-no-similarity/model-last
        twin_towers=${vars.out}/twin_towers/model-last
        twin_towers-no-similarity=${vars.out}/twin_towers-no-similarity/model-last
        ensemble_sum=${vars.out}/ensemble_sum/model-last
        ensemble_sum-no-similarity=${vars.out}/ensemble_sum-no-similarity/model-last
        ensemble_gated=${vars.out}/ensemble_gated/model-last
        ensemble_gated-no-similarity=${vars.out}/ensemble_gated-no-similarity/model-last
      - >-
        coref-rank evaluate-pairs ${vars.out}/corpus/test.spacy -o ${vars.out}/pairs.json
        logistic=${vars.out}/logistic/model-last
        logistic-no-similarity=${vars.out}/logistic-no-similarity/model-last
        pair_mlp=${vars.out}/pair_mlp/model-last
        pair_mlp-no-similarity=${vars.out}/pair_mlp-no-similarity/model-last
        twin_towers=${vars.out}/twin_towers/model-last
        twin_towers-no-similarity=${vars.out}/twin_towers-no-similarity/model-last
        ensemble_sum=${vars.out}/ensemble_sum/model-last
        ensemble_sum-no-similarity=${vars.out}/ensemble_sum-no-similarity/model-last
        ensemble_gated=${vars.out}/ensemble_gated/model-last
        ensemble_gated-no-similarity=${vars.out}/ensemble_gated-no-similarity/model-last
    deps:
      - "${vars.out}/corpus/train.spacy"
      - "logistic.cfg"
      - "pair_mlp.cfg"
      - "twin_towers.cfg"
      - "ensemble_sum.cfg"
      - "ensemble_gated.cfg"
    outputs:
      - "${vars.out}/pairs.json"

  - name: documents
    help: "Train pair models on every kind of mention, and resolve whole documents"
    script:
      - >-
        python -m spacy train logistic.cfg -o ${vars.out}/logistic-documents --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention}
      - >-
        python -m spacy train pair_mlp.cfg -o ${vars.out}/pair_mlp-documents --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention}
      - >-
        python -m spacy train twin_towers.cfg -o ${vars.out}/twin_towers-documents --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention}
      - >-
        python -m spacy train ensemble_sum.cfg -o ${vars.out}/ensemble_sum-documents --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention}
      - >-
        python -m spacy train ensemble_gated.cfg -o ${vars.out}/ensemble_gated-documents --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention}
      - >-
        python -m spacy train pair_mlp.cfg -o ${vars.out}/pair_mlp-hobbs --paths.train ${vars.out}/corpus/train.spacy --paths.dev ${vars.out}/corpus/dev.spacy
        ${vars.every_mention} --components.coref_ranker.model.hobbs true
      - >-
        coref-rank tune-pairs ${vars.out}/corpus/train.spacy
        logistic-documents=${vars.out}/logistic-documents/model-last
        pair_mlp-documents=${vars.out}/pair_mlp-documents/model-last
        twin_towers-documents=${vars.out}/twin_towers-documents/model-last
        ensemble_sum-documents=${vars.out}/ensemble_sum-documents/model-last
        ensemble_gated-documents=${vars.out}/ensemble_gated-documents/model-last
        pair_mlp-hobbs=${vars.out}/pair_mlp-hobbs/model-last
      - >-
        coref-rank compare ${vars.out}/corpus/gum/test.spacy -o ${vars.out}/documents.json
        --linking best_first --linking closest_first --singleton-filter 0.3
        logistic-documents=${vars.out}/logistic-documents/model-last
        pair_mlp-documents=${vars.out}/pair_mlp-documents/model-last
        twin_towers-documents=${vars.out}/twin_towers-documents/model-last
        ensemble_sum-documents=${vars.out}/ensemble_sum-documents/model-last
        ensemble_gated-documents=${vars.out}/ensemble_gated-documents/model-last
        pair_mlp-hobbs=${vars.out}/pair_mlp-hobbs/model-last
    deps:
      - "${vars.out}/corpus/train.spacy"
      - "logistic.cfg"
      - "pair_mlp.cfg"
      - "twin_towers.cfg"
      - "ensemble_sum.cfg"
      - "ensemble_gated.cfg"
    outputs:
      - "${vars.out}/documents.json"

  - name: chinese
    help: "Train the main config on Chinese"
    script:
      - "coref-rank split ${vars.mmc}/dev.chinese.v4_gold_conll ${vars.out}/corpus/zh --dev 13"
      - >-
        python -m spacy train ../gold.cfg -o ${vars.out}/zh --nlp.lang zh ${vars.multilingual}
        --paths.train ${vars.out}/corpus/zh/train.spacy --paths.dev ${vars.out}/corpus/zh/dev.spacy
    deps:
      - "../gold.cfg"
    outputs:
      - "${vars.out}/zh/model-best"

  - name: dutch
    help: "Train the main config on Dutch"
    script:
      - "coref-rank split ${vars.openboek} ${vars.out}/corpus/nl --dev 1 --test 2"
      - >-
        python -m spacy train ../gold.cfg -o ${vars.out}/nl --nlp.lang nl ${vars.multilingual}
        --paths.train ${vars.out}/corpus/nl/train.spacy --paths.dev ${vars.out}/corpus/nl/dev.spacy
    deps:
      - "../gold.cfg"
    outputs:
      - "${vars.out}/nl/model-best"

  - name: languages
    help: "Score Chinese and Dutch against string matching"
    script:
      - >-
        coref-rank compare ${vars.mmc}/test.chinese.v4_gold_conll zh=${vars.out}/zh/model-best -o ${vars.out}/zh.json
        --parser blank:zh --gold-tokens --speakers --linking string_match --against zh/string_match
      - >-
        coref-rank compare ${vars.out}/corpus/nl/test.spacy nl=${vars.out}/nl/model-best -o ${vars.out}/nl.json
        --parser blank:nl --gold-tokens --speakers --linking string_match --against nl/string_match
    deps:
      - "${vars.out}/zh/model-best"
      - "${vars.out}/nl/model-best"
    outputs:
      - "${vars.out}/zh.json"
      - "${vars.out}/nl.json"
