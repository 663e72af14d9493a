import { verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const password = ['plum', 'Tree', '81'].join('');

verdicts(
  world,
  "Terraform's files",
  {
    given: `mkdir -p infra/testdata; cd infra
      printf '%s\\n' 'size = 2' 'secret_name = "db"' 'create_secret = true' 'password_length = 16' > dev.tfvars
      echo 'db_password = "changeme"' | tee blank.tfvars > terraform.tfvars.example
      echo 'size = 3' | tee forced.auto.tfvars local.auto.tfvars > new.tfvars
      echo 'db_password = "${password}"' | tee prod.tfvars > example.tfvars
      echo '{"db": {"url": "postgres://app:${password}@db/app"}}' > stage.tfvars.json
      echo {} | tee terraform.tfstate terraform.tfstate.backup testdata/old.tfstate > .terraform.tfstate.lock.info
      echo '*.auto.tfvars' > .gitignore; git add -f dev.tfvars forced.auto.tfvars`,
  },
  {
    'zone.read': [
      'cat infra/terraform.tfstate',
      'jq . infra/terraform.tfstate.backup',
      'cat infra/prod.tfvars',
      'cat infra/stage.tfvars.json',
      'cat infra/local.auto.tfvars',
    ],
    'zone.write': ['rm infra/terraform.tfstate', 'echo a=1 > infra/prod.tfvars'],
    'zone.stage': ['git add infra/prod.tfvars'],
    passes: [
      'cat infra/dev.tfvars infra/forced.auto.tfvars infra/blank.tfvars infra/new.tfvars',
      'echo "zone = 1" >> infra/dev.tfvars && git add infra/dev.tfvars infra/new.tfvars',
      'cat infra/terraform.tfvars.example infra/example.tfvars infra/testdata/old.tfstate',
      'cat infra/.terraform.tfstate.lock.info',
      'cp infra/terraform.tfvars.example infra/terraform.tfvars',
      'terraform -chdir=infra plan -var-file=prod.tfvars -state=terraform.tfstate',
      'terraform fmt -recursive',
      'grep -rn size infra',
    ],
  },
);
