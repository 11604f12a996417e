# For `snakemake --sdm conda`, or `conda env create`: the versions that `run` installs.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - cycler==0.12.1
      - jinja2==3.1.6
      - jsonschema==4.26.0
      - kmedoids==0.5.5
      - matplotlib==3.11.2
      - networkx==3.6.1
      - numba==0.68.1
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==3.1.2
      - pygments==2.21.1
      - pyyaml==6.0.5
      - rdata==1.1.0
      - requests==2.34.2
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - snakemake==9.27.2
      - snakemake-executor-plugin-slurm==2.8.0
      - tenacity==9.2.1
      - threadpoolctl==3.8.0
      - tqdm==4.70.2
